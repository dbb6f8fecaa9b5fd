import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { isBuiltin } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import ts from "typescript";
import { afterAll, beforeAll, expect, test } from "vitest";
import { checkout } from "./working-tree.ts";

const manifest = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
const copy = mkdtempSync(join(tmpdir(), "plandiff-package-"));
let tarball: string;
let files: { path: string; text: string }[];

beforeAll(() => {
  const npm = (...args) =>
    execFileSync("npm", args, { cwd: copy, encoding: "utf8", stdio: "pipe" });
  // A copy is packed, so that no npm version can run `prepare` and empty dist/ under other tests.
  const topLevel = readdirSync(checkout, { withFileTypes: true }).filter((entry) => entry.isFile());
  for (const path of [...topLevel.map(({ name }) => name), ...manifest.files]) {
    cpSync(join(checkout, path), join(copy, path), { recursive: true });
  }
  npm("pkg", "delete", "scripts.prepare");
  const [packed] = JSON.parse(npm("pack", "--json"));
  tarball = join(copy, packed.filename);
  files = packed.files.map(({ path }) => ({ path, text: readFileSync(join(copy, path), "utf8") }));
});

afterAll(() => rmSync(copy, { recursive: true, force: true }));

test("it holds the build, the manifest, the README and the licence, and nothing else", () => {
  const built = /^dist\/[\w/-]+\.(js|d\.ts|css|astro|html)$/;

  expect(files.flatMap(({ path }) => (built.test(path) ? [] : path)).sort()).toEqual([
    "LICENSE",
    "README.md",
    "package.json",
  ]);
});

test("no file holds a path of the machine that built it", () => {
  const leaks = files.filter(
    ({ text }) => text.includes(checkout) || /\/(home|Users|root|tmp)\/\w/.test(text),
  );

  expect(leaks.map(({ path }) => path)).toEqual([]);
});

test("the code and the types import only packages that the manifest declares", () => {
  const declared = { plandiff: "*", ...manifest.dependencies, ...manifest.peerDependencies };
  const undeclared = files
    .filter(({ path }) => /\.(js|ts|astro)$/.test(path))
    .flatMap(({ path, text }) =>
      ts
        .preProcessFile(text)
        .importedFiles.map(({ fileName }) => fileName)
        .filter((specifier) => !specifier.startsWith(".") && !isBuiltin(specifier))
        .map((specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0])
        .filter((name) => !declared[name] && !(path.endsWith(".ts") && declared[`@types/${name}`]))
        .map((name) => `${path}: ${name}`),
    );

  expect(undeclared).toEqual([]);
});

test("publint has nothing to say", async () => {
  const { buffer } = new Uint8Array(readFileSync(tarball));
  const { messages, pkg } = await publint({ pack: { tarball: buffer } });

  expect(messages.map((message) => formatMessage(message, pkg, { color: false }))).toEqual([]);
});

test("every module's types resolve, in Node and in a bundler", () => {
  const assets = Object.keys(manifest.exports).filter((entry) => /\.(css|astro)$/.test(entry));
  const { status, stdout, stderr } = spawnSync(
    join(checkout, "node_modules/.bin/attw"),
    [tarball, "--profile=esm-only", "--no-definitely-typed", "--exclude-entrypoints", ...assets],
    { encoding: "utf8" },
  );

  expect(status, stdout + stderr).toBe(0);
  // A package with no types at all passes too.
  expect(stdout).toContain('"plandiff/remark"');
});

import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { checkout, copyWorkingTree } from "../package/working-tree.ts";

const { tarball, folder } = inject("hosts");
const { exports } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));

// The checkout's own programs would stand in for any that the install lacks.
const PATH = process.env.PATH.split(delimiter)
  .filter((entry) => !entry.startsWith(checkout))
  .join(delimiter);

function succeed(cwd: string, command: string, ...args: string[]): string {
  const options = { cwd, env: { ...process.env, PATH }, encoding: "utf8" } as const;
  const { status, stdout, stderr } = spawnSync(command, args, options);
  expect(status, `${command} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** Installs the package into a new folder, then puts the consumer's files beside them. */
function installInEmptyFolder(spec: string): string {
  const root = mkdtempSync(join(folder, "empty-"));
  // The consumer uses the types of `plandiff/react`, which need this optional peer.
  succeed(
    root,
    "npm",
    "install",
    spec,
    "@types/react",
    "--prefer-offline",
    "--no-audit",
    "--no-fund",
  );
  cpSync(join(checkout, "test/package/consumer"), root, { recursive: true });
  return root;
}

function tsc(root: string, ...args: string[]): string {
  const strict = ["--strict", "--target", "es2022", "--skipDefaultLibCheck"];
  return succeed(root, join(checkout, "node_modules/.bin/tsc"), ...strict, ...args);
}

function gitUrl(): string {
  const repository = mkdtempSync(join(folder, "repository-"));
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgSign=false"];
  const git = (...args) =>
    succeed(repository, "git", ...settings.flatMap((setting) => ["-c", setting]), ...args);
  copyWorkingTree(repository);
  git("init");
  git("add", "--all");
  git("commit", "--quiet", "--message=Copy the working tree");
  return `git+${pathToFileURL(repository)}`;
}

describe.each([
  ["the tarball", () => tarball],
  ["a git URL", gitUrl],
])("installed from %s into an empty folder", (_name, source) => {
  let root: string;

  beforeAll(() => {
    root = installInEmptyFolder(source());
  });

  test("`npx plandiff build` writes a page", () => {
    cpSync(join(checkout, "fixtures/hosts/mdx/plan.mdx"), join(root, "plan.mdx"));
    succeed(root, "npx", "--no", "--", "plandiff", "build", "plan.mdx", "-o", "plan.html");

    expect(readFileSync(join(root, "plan.html"), "utf8")).toContain("<b>queue.ts</b>");
  });

  test.each(Object.keys(exports).map((entry) => `plandiff${entry.slice(1)}`))(
    "%s loads",
    (specifier) => {
      const load = /\.\w+$/.test(specifier)
        ? "fs.readFileSync(new URL(import.meta.resolve(process.argv[1])))"
        : "Object.keys(await import(process.argv[1]))";
      const script = `import fs from "node:fs"; console.log(String(${load}.length))`;
      const size = succeed(root, "node", "--input-type=module", "--eval", script, specifier);

      expect(Number.parseInt(size, 10)).toBeGreaterThan(0);
    },
  );

  test.each([
    ["nodenext", "nodenext"],
    ["bundler", "preserve"],
  ])("a consumer compiles with %s resolution, our types checked too, and runs", (name, module) => {
    tsc(
      root,
      "main.mts",
      "--moduleResolution",
      name,
      "--module",
      module,
      "--skipLibCheck",
      "false",
    );

    expect(JSON.parse(succeed(root, "node", "main.mjs"))).toEqual({
      lines: 2,
      isPatch: true,
      markup: expect.stringContaining("<b>a.ts</b>"),
      page: expect.stringContaining("<title>Retries</title>"),
      captured: "changed",
      messages: [expect.stringMatching(/^Done\.\n\n--- Changes ---\n.*\+go\(2\);\n```$/s)],
      rules: ["hunk-count"],
      states: ["pending"],
      patch: expect.stringContaining("+++ b/new.txt\n@@ -0,0 +1 @@\n+hello\n"),
      components: ["CodeDiff", "CodeSnippet", "FileChanges", "Annotation"],
      functions: ["function", "function"],
    });
  });
});

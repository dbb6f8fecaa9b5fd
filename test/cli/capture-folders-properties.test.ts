import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seed } from "../seed.ts";
import { runCli, tempFolder } from "./run-cli.ts";

// Names and contents have a character for each byte.
const bytes = (text) => Buffer.from(text, "latin1");
const utf8 = (text) => Buffer.from(text).toString("latin1");
const oddNames = [
  "a b",
  " ",
  "x ",
  '"q"',
  "n\nl",
  "r\r",
  "t\t",
  "-rf",
  "b\\c",
  "l\xe9",
  utf8("é à"),
];
const name = fc.oneof(fc.constantFrom("a", "b", "a.b"), fc.constantFrom(...oddNames));
const line = fc.constantFrom(
  ...[
    "a\n",
    "b\n",
    "  c\n",
    "\n",
    "a\r\n",
    "\r",
    "end",
    "caf\xe9\n",
    utf8(`x${"語".repeat(30)}\n`),
  ],
  ...[
    "-- a/x\n",
    "++ b/x\n",
    "diff --git a/x b/x\n",
    "@@ -1 +1 @@\n",
    "\\ No\n",
    "- \n",
    "\x1b[31m\n",
  ],
);
const content = fc.oneof(
  fc.constantFrom("", "same\n", "\0"),
  fc.array(line, { maxLength: 30, size: "max" }).map((lines) => lines.join("")),
  fc
    .uint8Array({ maxLength: 200, size: "max" })
    .map((data) => Buffer.from(data).toString("latin1")),
);
const file = fc.record({ content, mode: fc.constantFrom(0o644, 0o644, 0o755) });
const link = fc.record({ link: fc.constantFrom("a", "..", "nowhere", "l\xe9", "a\nb") });
const leaf = fc.oneof(file, file, file, link);
const edited = fc.tuple(file, line, fc.nat(200)).map(([old, added, at]) => {
  return [old, { ...old, content: old.content.slice(0, at) + added + old.content.slice(at + 2) }];
});
const side = fc.option(leaf, { freq: 3 });
const treePair = fc.array(
  fc.tuple(
    fc.array(name, { minLength: 1, maxLength: 3 }),
    fc.oneof(
      fc.tuple(side, side),
      edited,
      leaf.map((same) => [same, same]),
    ),
  ),
  { maxLength: 14, size: "max" },
);

function writeTree(root, pair, index) {
  fs.mkdirSync(root);
  const written = [];
  for (const [steps, sides] of pair) {
    const [path, entry] = [`${steps.join("/")}/`, sides[index]];
    if (!entry || written.some((other) => other.startsWith(path) || path.startsWith(other)))
      continue;
    written.push(path);
    fs.mkdirSync(bytes([root, ...steps.slice(0, -1)].join("/")), { recursive: true });
    const place = bytes([root, ...steps].join("/"));
    if (entry.link) fs.symlinkSync(bytes(entry.link), place);
    else fs.writeFileSync(place, bytes(entry.content), { mode: entry.mode });
  }
}

function readTree(folder, prefix = "") {
  return fs
    .readdirSync(bytes(folder), "latin1")
    .sort()
    .flatMap((name) => {
      const place = bytes(`${folder}/${name}`);
      const stats = fs.lstatSync(place);
      if (stats.isDirectory()) return readTree(`${folder}/${name}`, `${prefix}${name}/`);
      const [mode, data] = stats.isSymbolicLink()
        ? ["120000", fs.readlinkSync(place, "buffer")]
        : [stats.mode & 0o100 ? "100755" : "100644", fs.readFileSync(place)];
      return [
        { path: prefix + name, mode, sha256: createHash("sha256").update(data).digest("hex") },
      ];
    });
}

test("`git apply` of a patch made with no git on PATH gives the final tree", async () => {
  const cwd = await tempFolder();
  const pairs = fc.sample(treePair, { seed, numRuns: 150 });
  const list = pairs.map((pair, n) => {
    const [baseline, final] = [join(cwd, `old${n}`), join(cwd, `new${n}`)];
    writeTree(baseline, pair, 0);
    writeTree(final, pair, 1);
    return { slug: `pair${n}`, baseline, final };
  });
  fs.writeFileSync(join(cwd, "list.json"), JSON.stringify(list));
  const args = ["capture", "--workspaces", "list.json", "--out", "out", "--files"];
  const run = await runCli(args, { cwd, env: { PATH: await tempFolder() } });
  expect(run.code, run.stderr).toBe(0);

  const statuses = new Set();
  for (const { slug, baseline, final } of list) {
    const bundle = join(cwd, "out", slug);
    const [before, after] = [readTree(baseline), readTree(final)];
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", GIT_CEILING_DIRECTORIES: cwd };
    const apply = ["apply", "--allow-empty", "--whitespace=nowarn", join(bundle, "patch.diff")];
    execFileSync("git", apply, { cwd: baseline, env, stdio: "pipe" });
    expect(readTree(baseline), slug).toEqual(after);

    const { files } = JSON.parse(fs.readFileSync(join(bundle, "changed-files.json"), "utf8"));
    for (const { path, oldPath = path, status, ...recorded } of files) {
      const find = (tree, shown) => tree.find((entry) => [utf8(shown), shown].includes(entry.path));
      const [old, next] = [find(before, oldPath), find(after, path)];
      expect(recorded, `${slug} ${JSON.stringify(path)}`).toMatchObject({
        oldMode: old?.mode ?? null,
        newMode: next?.mode ?? null,
        oldSha256: old?.sha256 ?? null,
        newSha256: next?.sha256 ?? null,
      });
      statuses.add(status);
    }
  }
  expect([...statuses].sort()).toEqual(["added", "deleted", "modified", "renamed", "type-changed"]);
});

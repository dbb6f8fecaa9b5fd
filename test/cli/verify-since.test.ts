import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import {
  after,
  before,
  commit,
  git,
  planFor,
  tempRepository,
  verify,
  write,
} from "./verify-setup.ts";

const since = ["--expect", "applied", "--since", "base"];
const crlf = (text) => text.replaceAll("\n", "\r\n");

/** A repository in whose working tree a plan has been carried out. */
async function implemented(files = {}) {
  const cwd = await tempRepository({ "a.txt": before, ...files });
  write(cwd, { "a.txt": after, "p.mdx": planFor("a.txt") });
  return cwd;
}

async function unplanned(cwd, args = [], env = {}) {
  const { code, stderr, rules, report } = await verify(cwd, [...since, ...args], env);
  expect({ code, stderr }).toEqual({ code: rules.length > 0 ? 1 : 0, stderr: "" });
  expect(rules).toEqual(rules.map(() => "unplanned-change"));
  return Object.fromEntries(report.problems.map(({ file, diff }) => [file, diff]));
}

const unplannedFiles = async (...args) => Object.keys(await unplanned(...args));

test("prints one more edit as a diff", async () => {
  const cwd = await implemented();
  expect(await unplanned(cwd)).toEqual({});
  write(cwd, { "a.txt": `${after}four\x1b[2J\n` });
  const { code, stdout } = await runInProcess(["verify", ...since], { cwd });
  expect(code).toBe(1);
  expect(stdout).toContain("a.txt:4:1 error unplanned-change");
  expect(stdout).toContain("|  three\n  | +four<U+001B>[2J\n");
});

test("finds every kind of change, in the working tree and in a commit", async () => {
  const names = ["committed", "deleted", "file", "folder/x", "linked/x", "mode", "old", "same"];
  const cwd = await implemented({
    ...Object.fromEntries(names.map((name) => [name, name])),
    ".gitignore": "*.log\n",
    "binary.png": "\0a",
  });
  write(cwd, { committed: "changed" });
  commit(cwd);
  git(cwd, ["mv", "old", "renamed"]);
  for (const name of ["deleted", "file", "folder", "linked"]) {
    rmSync(join(cwd, name), { recursive: true });
  }
  write(cwd, { "file/x": "", folder: "", "né w\n.txt": "", "x.log": "", "binary.png": "\0b" });
  symlinkSync("file", join(cwd, "linked"));
  chmodSync(join(cwd, "mode"), 0o755);
  utimesSync(join(cwd, "same"), 1, 1);
  const changes = await unplanned(cwd);
  expect(Object.keys(changes).join()).toBe(
    "binary.png,committed,deleted,file,file/x,folder,folder/x,linked,linked/x,mode,né w\n.txt,old,renamed",
  );
  commit(cwd);
  write(cwd, { later: "" });
  expect(await unplanned(cwd, ["--ref", "HEAD"])).toEqual(changes);
});

test("--exclude applies its patterns in order", async () => {
  const cwd = await implemented();
  write(cwd, { "x/a.lock": "", "x/keep.lock": "", "dist/a.js": "", top: "", "x/top": "" });
  const patterns = ["*.lock", "!keep.lock", "dist/", "./top"].flatMap((p) => ["--exclude", p]);
  expect(await unplannedFiles(cwd, patterns)).toEqual(["x/keep.lock", "x/top"]);
});

test("leaves out the plans, but not another page", async () => {
  const cwd = await implemented({ "b.txt": before });
  write(cwd, { "b.txt": after, "plans/q.mdx": planFor("b.txt"), "page.mdx": "# Page\n" });
  expect(await unplannedFiles(cwd)).toEqual(["page.mdx"]);
  expect(await unplannedFiles(cwd, ["p.mdx", "page.mdx"])).toEqual([
    "b.txt",
    "page.mdx",
    "plans/q.mdx",
  ]);
});

test("a plan may create a file that git ignores", async () => {
  const cwd = await implemented({ ".gitignore": "local/\n" });
  const diff = "--- /dev/null\n+++ b/local/x\n@@ -0,0 +1 @@\n+x\n";
  write(cwd, { "local/x": "x\n", "q.mdx": planFor("local/x", diff) });
  expect(await unplanned(cwd)).toEqual({});
});

test("--repo does not narrow the comparison", async () => {
  const cwd = await tempRepository({ "app/a.txt": before, "app/b": "", other: "" });
  write(cwd, { "app/a.txt": after, "app/p.mdx": planFor("a.txt"), other: "x", untracked: "" });
  expect(await unplannedFiles(cwd, ["--repo", "app"])).toEqual(["other", "untracked"]);
  const inApp = [
    "--repo",
    "app",
    "--exclude",
    "../other",
    "--exclude",
    "untracked",
    "--exclude",
    ".gitignore",
  ];
  expect(await unplanned(cwd, inApp)).toEqual({});
  write(cwd, { "app/b": "x", "app/c": "", ".gitignore": "copy/", "copy/a.txt": after });
  expect(await unplannedFiles(cwd, inApp)).toEqual(["app/b", "app/c"]);
  expect(await verify(cwd, [...since, "--repo", "copy"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("git sees no file"),
  });
});

test.each([
  ["/gen", ["gen/x", "lib/gen/x"]],
  ["gen/x", ["gen/x", "lib/gen/x"]],
  ["./gen", ["gen/x", "lib/gen/x"]],
  ["../gen", ["app/gen/x", "lib/gen/x"]],
  ["../*/gen/", ["app/gen/x", "gen/x"]],
  ["gen/", []],
  ["**/gen/x", []],
  ["gen !../lib/gen", ["lib/gen/x"]],
  [".*", ["app/gen/x", "gen/x", "lib/gen/x"]],
  ["app", ["app/gen/x", "gen/x", "lib/gen/x"]],
])("--exclude %s is read from --repo, also for a file outside it", async (patterns, left) => {
  const cwd = await tempRepository({ "app/a.txt": before });
  write(cwd, { "app/a.txt": after, "app/p.mdx": planFor("a.txt") });
  write(cwd, { "app/gen/x": "", "gen/x": "", "lib/gen/x": "" });
  const flags = patterns.split(" ").flatMap((pattern) => ["--exclude", pattern]);
  expect((await unplannedFiles(cwd, ["--repo", "app", ...flags])).sort()).toEqual(left);
});

test.each([
  ["core.autocrlf", { ".git/config": "[core]\nautocrlf = true\nsafecrlf = true\n" }],
  ["eol=crlf", { ".git/info/attributes": "*.txt text=auto eol=crlf\n" }],
])("a checkout with %s shows only the changed lines", async (_name, settings) => {
  const cwd = await implemented({ "b.txt": before, "stored.txt": crlf(before) });
  write(cwd, { ...settings, "a.txt": crlf(after), "b.txt": crlf(before) });
  expect(await unplanned(cwd)).toEqual({});
  write(cwd, { "b.txt": crlf(after), "stored.txt": crlf(after) });
  expect(await unplanned(cwd)).toEqual({
    "b.txt": expect.stringContaining(" one\n-two\n+2\n three\n"),
    "stored.txt": expect.stringContaining(crlf(" one\n-two\n+2\n three\n")),
  });
});

test("line endings that git would commit are a change", async () => {
  const cwd = await implemented();
  write(cwd, { "a.txt": crlf(after) });
  expect(await unplannedFiles(cwd)).toEqual(["a.txt"]);
});

test("finds a submodule that moved, and a repository inside this one", async () => {
  const library = await tempRepository({ x: "" });
  const cwd = await tempRepository({ "a.txt": before });
  git(cwd, ["-c", "protocol.file.allow=always", "submodule", "add", library, "lib"]);
  commit(cwd);
  git(cwd, ["tag", "-f", "base"]);
  git(cwd, ["config", "submodule.lib.ignore", "all"]);
  write(cwd, { "a.txt": after, "p.mdx": planFor("a.txt") });
  expect(await unplanned(cwd)).toEqual({});
  commit(join(cwd, "lib"));
  git(cwd, ["init", "nested"]);
  expect(await unplannedFiles(cwd)).toEqual(["lib", "nested"]);
  expect(await unplanned(cwd, ["--exclude", "lib/", "--exclude", "nested/"])).toEqual({});
});

test("works in a linked worktree with a sparse checkout", async () => {
  const main = await tempRepository({ "a.txt": before, "far/x": "" });
  const cwd = join(await tempFolder(), "linked");
  git(main, ["worktree", "add", cwd]);
  git(cwd, ["sparse-checkout", "set", "--sparse-index", "near"]);
  write(cwd, { "a.txt": after, "p.mdx": planFor("a.txt"), extra: "" });
  expect(await unplannedFiles(cwd)).toEqual(["extra"]);
});

test("a hook's variables and the configuration change nothing, and nothing is left", async () => {
  const cwd = await implemented({ same: "" });
  const other = await tempRepository({ x: "" });
  write(cwd, { extra: "new\n", ".git/hooks/post-index-change": "#!/bin/sh\ntouch .git/ran\n" });
  chmodSync(join(cwd, ".git/hooks/post-index-change"), 0o755);
  const expected = await unplanned(cwd);
  expect(Object.keys(expected)).toEqual(["extra"]);

  const settings =
    "color.ui=always core.splitIndex=true core.untrackedCache=true diff.noprefix=true diff.external=false status.showUntrackedFiles=no";
  for (const setting of settings.split(" ")) git(cwd, ["config", ...setting.split("=")]);
  git(cwd, ["-c", "core.hooksPath=none", "update-index", "--split-index"]);
  utimesSync(join(cwd, "same"), 1, 1);
  const gitFiles = () =>
    readdirSync(join(cwd, ".git"), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => [name, readFileSync(join(parentPath, name), "hex")]);
  const stored = gitFiles();
  expect(stored.map(([name]) => name)).not.toContain("ran");
  const env = {
    GIT_DIR: join(other, ".git"),
    GIT_WORK_TREE: other,
    GIT_INDEX_FILE: join(other, ".git/index"),
    TMPDIR: await tempFolder(),
  };
  expect(await unplanned(cwd, [], env)).toEqual(expected);
  expect(gitFiles()).toEqual(stored);
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});

test("runs git as often for many files as for one", async () => {
  const real = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  const bin = await tempFolder({ git: `#!/bin/sh\necho >> "$LOG"\nexec "${real}" "$@"\n` });
  chmodSync(join(bin, "git"), 0o755);
  const calls = async (count) => {
    const files = (text) => Object.fromEntries([...Array(count).keys()].map((n) => [n, text]));
    const cwd = await implemented(files(before));
    write(cwd, files(after));
    const LOG = join(bin, `${count}.log`);
    expect(await unplannedFiles(cwd, [], { PATH: bin, LOG })).toHaveLength(count);
    return readFileSync(LOG).length;
  };
  expect(await calls(50)).toBe(await calls(1));
});

test("a file that the clone lacks is a failure, not a change", async () => {
  const cwd = await implemented();
  const id = git(cwd, ["rev-parse", "base:a.txt"]).trim();
  rmSync(join(cwd, ".git/objects", id.slice(0, 2), id.slice(2)));
  expect(await verify(cwd, since)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("cannot read a.txt: this clone lacks its content"),
  });
});

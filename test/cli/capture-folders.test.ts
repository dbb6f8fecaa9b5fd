import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { capture } from "../../packages/capture/src/capture.ts";
import { tempFolder } from "./run-cli.ts";

async function folders(old = {}, next = {}) {
  return {
    kind: "folders",
    baseline: await tempFolder(old),
    final: await tempFolder(next),
  } as const;
}
const files = (result) => result.snapshot.files.map(({ status, path }) => `${status} ${path}`);
const notes = (result) => result.diagnostics.map(({ code, path }) => `${code} ${path}`);
const git = (cwd, args, input?) =>
  spawnSync("git", args, { cwd, input, env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" } });

test("the patch is the one that git writes", async () => {
  const code = "function go() {\n  a;\n  b;\n  c;\n  d;\n  e;\n}\n";
  const target = await folders(
    { "go.js": code, gone: "x", "run me": "x\n" },
    { "go.js": code.replace("e;", "f;"), empty: "", "run me": "x\n" },
  );
  fs.chmodSync(join(target.final, "run me"), 0o755);
  const repo = await tempFolder();
  git(repo, ["init"]);
  git(repo, ["--work-tree", target.baseline, "add", "."]);
  const tree = git(repo, ["write-tree"]).stdout.toString().trim();
  git(repo, ["--work-tree", target.final, "add", "."]);
  const expected = git(repo, ["diff", "--cached", "--binary", tree]).stdout.toString();
  expect((await capture(target)).patch.toString()).toBe(expected);
});

test("a binary patch applies in reverse too", async () => {
  const old = Buffer.from(Array.from({ length: 5000 }, (_, n) => (n * n) % 251));
  const target = await folders({ image: old }, { image: "\0new" });
  expect(git(target.final, ["apply", "-R"], (await capture(target)).patch).status).toBe(0);
  expect(fs.readFileSync(join(target.final, "image"))).toEqual(old);
});

test("equal size and time is not equal content, however late the difference", async () => {
  const start = `${"x".repeat(999)}\n`.repeat(2500);
  const target = await folders({ a: `${start}1\n`, b: start }, { a: `${start}2\n`, b: start });
  for (const root of [target.baseline, target.final]) fs.utimesSync(join(root, "a"), 1, 1);
  expect(files(await capture(target))).toEqual(["modified a"]);
});

test("a move prefers a file of the same name", async () => {
  const result = await capture(await folders({ "a/x": "1", "a/y": "1" }, { "b/y": "1" }));
  expect(result.snapshot.files).toMatchObject([{ path: "a/x" }, { path: "b/y", oldPath: "a/y" }]);
});

test("only .git, ignored paths and the output are left out, each with a diagnostic", async () => {
  const names = [
    ".git/HEAD",
    ".gitignore",
    "a.log",
    "é/x",
    "é/y",
    "keep.log",
    "out/x",
    "sub/.git",
    "sub/é",
  ];
  const target = await folders(
    { "out/y": "" },
    Object.fromEntries(names.map((name) => [name, "*"])),
  );
  const result = await capture(
    { ...target, ignore: ["*.log", "!keep.log", "é/"] },
    { omit: [join(target.final, "out")] },
  );
  expect(files(result)).toEqual(["added .gitignore", "added keep.log", "added sub/é"]);
  expect(notes(result)).toEqual([
    "git-folder .git",
    "ignored a.log",
    "own-output out",
    "git-folder sub/.git",
    "ignored é",
  ]);
});

test("many diagnostics of a kind end in a count", async () => {
  const logs = Object.fromEntries(Array.from({ length: 130 }, (_, n) => [`${n}.log`, ""]));
  const { diagnostics } = await capture({ ...(await folders({}, logs)), ignore: ["*.log"] });
  expect(diagnostics).toHaveLength(101);
  expect(diagnostics[100].message).toContain("130 paths");
});

test("what a patch cannot hold gets a diagnostic, and a pipe is no deletion", async () => {
  const target = await folders({ key: "k", pipe: "was a file" }, { key: "k" });
  execFileSync("mkfifo", [join(target.final, "pipe")]);
  fs.chmodSync(join(target.final, "key"), 0o600);
  fs.mkdirSync(join(target.final, "made"));
  fs.mkdirSync(join(target.baseline, "removed"));
  const result = await capture(target);
  expect(result.status).toBe("unchanged");
  expect(notes(result)).toEqual([
    "permissions key",
    "empty-folder made",
    "special-file pipe",
    "empty-folder removed",
  ]);
});

test("a folder inside the other is left out of it, and one folder twice is pointed out", async () => {
  const outer = await tempFolder({ a: "2", "copy/a": "1" });
  const inner = join(outer, "copy");
  for (const [baseline, final] of [
    [inner, outer],
    [outer, inner],
  ]) {
    const result = await capture({ kind: "folders", baseline, final });
    expect([files(result), notes(result)]).toEqual([["modified a"], ["nested-folder copy"]]);
  }
  expect(await capture({ kind: "folders", baseline: outer, final: `${inner}/..` })).toMatchObject({
    status: "unchanged",
    diagnostics: [{ code: "same-folder" }],
  });
});

test("a missing folder and a file over the limit are failures", async () => {
  const target = await folders({ a: "1" }, { a: "" });
  const missing = await capture({ ...target, final: join(target.final, "nowhere") });
  expect([missing.status, notes(missing)]).toEqual(["failed", ["unreadable ."]]);
  fs.truncateSync(join(target.final, "a"), 2 ** 28 + 1);
  const large = await capture(target);
  expect([large.status, notes(large)]).toEqual(["failed", ["too-large a"]]);
});

test.each(["dir/a", "dir"])("%s that cannot be read is a failure", async (path) => {
  const target = await folders({ "dir/a": "1" }, { "dir/a": "1" });
  for (const root of [target.baseline, target.final]) fs.chmodSync(root, 0o755);
  fs.chmodSync(join(target.final, path), 0);
  // Root can read anything, so the child gives that up once its code is loaded.
  const script = `const { capture } = await import(process.argv[1]);
    if (process.getuid() === 0) process.setuid(65534);
    console.log(JSON.stringify(await capture(JSON.parse(process.argv[2]))));`;
  const built = new URL("../../dist/capture.js", import.meta.url).href;
  const args = ["--input-type=module", "-e", script, built, JSON.stringify(target)];
  const result = JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
  fs.chmodSync(join(target.final, path), 0o755);
  expect(result.status).toBe("failed");
  expect(result.diagnostics.at(-1)).toMatchObject({ code: "unreadable", path });
});

/** Two equal files that take many turns of the event loop to compare, and no room on disk. */
async function slowPair() {
  const target = await folders({ big: "" }, { big: "" });
  for (const root of [target.baseline, target.final]) fs.truncateSync(join(root, "big"), 2 ** 28);
  return target;
}

test("a file that changes while it is read is a failure", async () => {
  const target = await slowPair();
  let time = 0;
  const writer = setInterval(() => fs.utimesSync(join(target.final, "big"), ++time, time), 1);
  const result = await capture(target).finally(() => clearInterval(writer));
  expect([result.status, notes(result)]).toEqual(["failed", ["changed-while-read big"]]);
});

test("a signal stops a capture that is under way", async () => {
  const stop = new AbortController();
  const running = capture(await slowPair(), { signal: stop.signal });
  setImmediate(() => stop.abort(new Error("stopped")));
  await expect(running).rejects.toThrow("stopped");
});

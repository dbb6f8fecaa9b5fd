import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cliPath, tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { git, tempRepository, write } from "./verify-setup.ts";

const folders = ["--baseline", "a", "--final", "b"];
const pair = { "a/kept": "k\n", "b/kept": "k\n", "a/f": "1\n", "b/f": "2\n", "a/gone": "g\n" };
const capture = (cwd, ...args) => runInProcess(["capture", ...args], { cwd });
const json = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const list = (...path) => readdirSync(join(...path), { recursive: true }).sort();
const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const whole = ["changed-files.json", "diagnostics.json", "patch.diff", "snapshot.json"];

describe("a bundle", () => {
  test("holds the change, its hashes, its provenance and its copies", async () => {
    const cwd = await tempFolder({ ...pair, "b/bin/run": "#!\n" });
    chmodSync(join(cwd, "b/bin/run"), 0o755);
    symlinkSync("../nowhere", join(cwd, "b/link"));
    const provenance = [
      "--slug",
      "api",
      "--source",
      "/src",
      "--mount",
      "/mnt",
      "--meta",
      "run=a=1",
    ];
    expect(
      await capture(cwd, ...folders, "--out", "x/out", "--files", ...provenance),
    ).toMatchObject({
      code: 0,
      stdout: "Wrote x/out: 4 files changed, 3 insertions(+), 2 deletions(-)\n",
    });

    const out = join(cwd, "x/out");
    const { files, ...rest } = json(out, "changed-files.json");
    expect(rest).toEqual({
      schemaVersion: 1,
      status: "changed",
      workspace: { slug: "api", sourcePath: "/src", mountPath: "/mnt", metadata: { run: "a=1" } },
    });
    expect(files.find(({ path }) => path === "f")).toEqual({
      path: "f",
      status: "modified",
      binary: false,
      oldMode: "100644",
      newMode: "100644",
      oldSha256: sha256("1\n"),
      newSha256: sha256("2\n"),
      workspace: "api",
      sourcePath: "/src/f",
      mountPath: "/mnt/f",
    });
    expect(files.find(({ path }) => path === "gone")).toMatchObject({
      status: "deleted",
      oldSha256: sha256("g\n"),
      newSha256: null,
      newMode: null,
    });
    expect(list(out, "files")).toEqual(["bin", "bin/run", "f", "link"]);
    expect(statSync(join(out, "files/bin/run")).mode & 0o100).toBe(0o100);
    expect(readlinkSync(join(out, "files/link"))).toBe("../nowhere");
    expect(
      json(out, "snapshot.json")
        .files.map(({ patch }) => patch)
        .join(""),
    ).toBe(readFileSync(join(out, "patch.diff"), "utf8"));
    expect(readdirSync(join(cwd, "x"))).toEqual(["out"]);
  });

  test("says that a submodule has no copy", async () => {
    const cwd = await tempRepository(pair);
    git(cwd, ["clone", "--quiet", ".", "sub"]);
    git(cwd, ["add", "--no-warn-embedded-repo", "sub"]);
    await capture(cwd, "--out", "out", "--files");
    expect(json(cwd, "out/diagnostics.json").diagnostics).toContainEqual(
      expect.objectContaining({ severity: "warning", code: "submodule", path: "sub" }),
    );
  });

  test("tells no change from a failure, and leaves nothing of the bundle before", async () => {
    const cwd = await tempFolder(pair);
    await capture(cwd, ...folders, "--out", "out", "--files");

    expect((await capture(cwd, "--baseline", "b", "--final", "b/", "--out", "out")).code).toBe(0);
    expect(list(cwd, "out")).toEqual(whole);
    expect(json(cwd, "out/changed-files.json")).toMatchObject({ status: "unchanged", files: [] });
    expect(readFileSync(join(cwd, "out/patch.diff"), "utf8")).toBe("");

    const failed = await capture(cwd, "--baseline", "a", "--final", "missing", "--out", "out");
    expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining("missing") });
    expect(list(cwd, "out")).toEqual(["changed-files.json", "diagnostics.json"]);
    expect(json(cwd, "out/changed-files.json")).toMatchObject({ status: "failed", files: [] });
    expect(json(cwd, "out/diagnostics.json").diagnostics).toMatchObject([{ severity: "error" }]);
  });

  test.each(["notes.txt", "files/notes.txt", "more/notes.txt"])(
    "is not replaced once it also holds %s",
    async (name) => {
      const cwd = await tempFolder(pair);
      await capture(cwd, ...folders, "--out", "out", "--files");
      write(cwd, { [`out/${name}`]: "mine" });
      const before = list(cwd, "out");
      const { code, stderr } = await capture(cwd, ...folders, "--out", "out");
      expect({ code, files: list(cwd, "out") }).toEqual({ code: 2, files: before });
      expect(stderr).toContain("no part of an earlier bundle");
    },
  );

  test.each(["out/patch.diff", "out"])("does not take the place of the user's %s", async (name) => {
    const cwd = await tempFolder({ ...pair, [name]: "mine" });
    expect((await capture(cwd, ...folders, "--out", "out")).code).toBe(2);
    expect(readFileSync(join(cwd, name), "utf8")).toBe("mine");
  });
});

describe("a command's own output", () => {
  test.each([
    ["missing", "missing/out", "missing does not exist"],
    ["empty", "empty", "would replace empty"],
    ["out/files", "out", "would replace out/files"],
    ["b", "", "name is empty"],
  ])("cannot stand in for --final %s as --out %j", async (final, out, message) => {
    const cwd = await tempFolder(pair);
    mkdirSync(join(cwd, "empty"));
    await capture(cwd, ...folders, "--out", "out", "--files");
    const before = list(cwd);
    const { code, stderr } = await capture(cwd, "--baseline", "a", "--final", final, "--out", out);
    expect({ code, files: list(cwd) }).toEqual({ code: 2, files: before });
    expect(stderr).toContain(message);
  });

  test.each([[["--out", "out"]], [[...folders, "--out", "b/out"]]])(
    "is not captured by %j, the second time either",
    async (args) => {
      const cwd = await tempRepository(pair);
      write(cwd, { "b/f": "3\n" });
      const hashes = new Set();
      for (const _ of [1, 2]) {
        await capture(cwd, ...args, "--files");
        const { files, contentHash } = json(cwd, args.at(-1), "snapshot.json");
        expect(files.filter(({ path }) => !/^(?:b\/)?(?:f|gone)$/.test(path))).toEqual([]);
        hashes.add(contentHash);
      }
      expect(hashes.size).toBe(1);
    },
  );

  test("is not captured where the shell has made the file", async () => {
    const cwd = await tempRepository(pair);
    execFileSync("sh", ["-c", '"$0" "$1" capture > snapshot.json', process.execPath, cliPath], {
      cwd,
    });
    expect(json(cwd, "snapshot.json").files).toEqual([]);
  });
});

describe("--workspaces", () => {
  const workspaces = [
    { slug: "lost", baseline: "../a", final: "../missing" },
    { slug: "api", baseline: "../a", final: "../b", ignore: ["gone"], metadata: { run: 7 } },
  ];

  test("writes a bundle for each and an index, whatever fails, and replaces them", async () => {
    const cwd = await tempFolder({ ...pair, "in/list.json": JSON.stringify(workspaces) });
    const run = () => capture(cwd, "--workspaces", "in/list.json", "--out", "out");
    expect((await run()).code).toBe(1);
    expect(json(cwd, "out/index.json")).toMatchObject({
      schemaVersion: 1,
      status: "failed",
      workspaces: [
        { slug: "lost", status: "failed" },
        { slug: "api", status: "changed", summary: { files: 1 } },
      ],
    });
    expect(list(cwd, "out/api")).toEqual(whole);
    expect(json(cwd, "out/api/changed-files.json").workspace.metadata).toEqual({ run: 7 });

    write(cwd, { "in/list.json": JSON.stringify(workspaces.slice(1)) });
    expect((await run()).code).toBe(0);
    expect(readdirSync(join(cwd, "out")).sort()).toEqual(["api", "index.json"]);
  });

  test.each([
    ["[", "not JSON"],
    ["[\n1,\n]", '"[ 1, ]"'],
    ["{}", "expected array"],
    [[{ slug: "a", baseline: "a", finall: "b" }], "finall"],
    [[{ slug: "a", baseline: "a" }], "baseline needs final"],
    [[{ ...workspaces[0], slug: "../up" }], "must be letters"],
    [[workspaces[0], { ...workspaces[0], slug: "LOST" }], "is taken"],
  ])("refuses %j", async (content, message) => {
    const text = typeof content === "string" ? content : JSON.stringify(content);
    const cwd = await tempFolder({ "list.json": text });
    const { code, stderr } = await capture(cwd, "--workspaces", "list.json", "--out", "out");
    expect({ code, files: list(cwd) }).toEqual({ code: 2, files: ["list.json"] });
    expect(stderr).toContain(message);
  });
});

describe("--patch", () => {
  const patch =
    "--- a.c.orig\n+++ é.c\n@@ -1 +1 @@\n-a\n+é\n--- /dev/null\n+++ b/n\n@@ -0,0 +1 @@\n+n\n";
  test.each([
    ["UTF-8", Buffer.from(patch)],
    ["UTF-8 with a BOM and CRLF", Buffer.from(`\ufeff${patch.replaceAll("\n", "\r\n")}`)],
    ["UTF-16", Buffer.from(`\ufeff${patch}`, "utf16le")],
  ])("reads %s", async (_, input) => {
    const { stdout } = await runInProcess(["capture", "--patch", "-"], { input });
    expect(JSON.parse(stdout)).toMatchObject({
      schemaVersion: 1,
      target: { kind: "patch" },
      summary: { text: "2 files changed, 2 insertions(+), 1 deletion(-)" },
      files: [
        { path: "é.c", status: "modified", snippet: "-a\n+é" },
        { path: "n", status: "added" },
      ],
    });
  });

  test("keeps the bytes of git's patch", async () => {
    const cwd = await tempRepository({
      é: Buffer.from("\xe9\n", "latin1"),
      bin: "\0a",
      old: "o\n",
    });
    write(cwd, { é: Buffer.from("\xe8\n", "latin1"), bin: "\0b" });
    git(cwd, ["mv", "old", "new"]);
    git(cwd, ["add", "-A"]);
    git(cwd, ["diff", "--cached", "--binary", "--output=.git/p"]);
    await capture(cwd, "--patch", ".git/p", "--out", ".git/out");
    expect(json(cwd, ".git/out/snapshot.json").files).toMatchObject([
      { path: "bin", binary: true },
      { path: "new", oldPath: "old", status: "renamed" },
      { path: "é", encoding: "latin1", snippet: "-é\n+è" },
    ]);
    git(cwd, ["apply", "--index", "--reverse", ".git/out/patch.diff"]);
    expect(git(cwd, ["status", "--short"])).toBe("");
  });

  test("takes the folders off each path of `diff -ruN`, for new and deleted files too", async () => {
    const cwd = await tempFolder({
      "v1/f": "1\n",
      "v2/f": "2\n",
      "v1/gone": "g\n",
      "v2/d/new": "n\n",
    });
    write(cwd, { p: spawnSync("diff", ["-ruN", "v1", "v2"], { cwd }).stdout });
    await capture(cwd, "--patch", "p", "--out", "out");
    git(join(cwd, "v1"), ["apply", "../out/patch.diff"]);
    expect(list(cwd, "v1")).toEqual(["d", "d/new", "f"]);
  });

  test.each(["日本 語", "tab\there", "é"])(
    "reads the new file %j from `diff -ruN`",
    async (name) => {
      const cwd = await tempFolder({ "a/kept": "k\n", "b/kept": "k\n", [`b/${name}`]: "n\n" });
      const input = spawnSync("diff", ["-ruN", "a", "b"], { cwd }).stdout;
      const { stdout } = await runInProcess(["capture", "--patch", "-"], { input });
      expect(JSON.parse(stdout).files).toMatchObject([{ path: name, status: "added" }]);
    },
  );

  const edit = (name) => `--- ${name}\n+++ ${name}\n@@ -1 +1 @@\n-a\n+b\n`;
  test.each([
    [edit("./f"), [{ path: "f" }], []],
    [`diff --git a/l b/l\nindex 1a..2b 120000\n${edit("l")}`, [{ newMode: "120000" }], []],
    [edit("f") + edit("f"), Array(2).fill({ status: "modified", added: 1 }), ["repeated-file"]],
    [edit("/f") + edit("d/../../f"), [{}, { path: "../f" }], ["outside-path", "outside-path"]],
    ["Binary files v1/f and v2/f differ\n", [{ path: "f", binary: true }], ["binary-omitted"]],
  ])("describes %j", async (patch, files, codes) => {
    const cwd = await tempFolder({ patch });
    await capture(cwd, "--patch", "patch", "--out", "out");
    expect(json(cwd, "out/snapshot.json").files).toMatchObject(files);
    expect(json(cwd, "out/diagnostics.json").diagnostics).toMatchObject([
      ...codes.map((code) => ({ code })),
      { code: "patch-only", severity: "info" },
    ]);
  });

  test("does not let `git apply` pass over a binary file that has no content", async () => {
    const patch = `${edit("f")}Binary files v1/bin and v2/bin differ\n`;
    const cwd = await tempFolder({ patch, f: "a\n", bin: "\0" });
    await capture(cwd, "--patch", "patch", "--out", "out");
    expect(() => git(cwd, ["apply", "out/patch.diff"])).toThrow(/binary patch to 'bin'/);
  });

  test.each([
    [`Only in v1: a\n${edit("f")}Only in v2: b\n`, "deleted files. It has 1 more problem.\n"],
    ["--- a\n+++ a\n@@ -1,2 +1 @@\n-a\n+b\n", "3:1"],
    [edit("f").replaceAll("\n", "\r"), "CR alone"],
    ["@@ -1 +1 @@\n-a\n+b\n", "names no file"],
    ["--- a\n+++ a\n-a\n+b\n", "no `@@` header"],
  ])("fails on %j", async (input, message) => {
    const result = await runInProcess(["capture", "--patch", "-"], { input });
    expect(result).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(message) });
  });
});

test.each([
  [["--head", "a"], "--head needs --base"],
  [["--final", "a"], "--final needs --baseline"],
  [["--baseline", "a"], "--baseline needs --final"],
  [["--remote", "a"], "--remote needs --pr or --branch"],
  [["--pr", "1", "--branch", "a"], "--branch does not go with --pr"],
  [["--pr", "one"], "number of a pull request"],
  [["--files"], "--files needs --out"],
  [["--out", "o", "--meta", "x"], "KEY=VALUE"],
  [["--patch", "missing"], "cannot read missing"],
])("%j is wrong usage", async (args, message) => {
  const result = await capture(await tempFolder(), ...args);
  expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
});

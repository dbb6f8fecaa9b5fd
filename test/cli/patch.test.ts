import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { cliPath, runCli, tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { after, before, git, planFor, tempRepository, write } from "./verify-setup.ts";

const patchOf = (cwd, ...args) => runInProcess(["patch", "p.mdx", ...args], { cwd });

test("git applies the patch with each file's own bytes, and none is needed to make it", async () => {
  const versions = (text) => ({
    "dé jà.txt": Buffer.from(text),
    "crlf.txt": Buffer.from(text.replaceAll("\n", "\r\n")),
    "latin1.txt": Buffer.from(`${text}café\n`, "latin1"),
  });
  const cwd = await tempRepository({ ...versions(before), "binary.png": "\0a" });
  write(cwd, { "binary.png": "\0b" });
  const input = [
    ...Object.keys(versions("")).map((file) => planFor(file)),
    planFor("binary.png", git(cwd, ["diff", "--binary"])),
  ].join("");
  write(cwd, { "binary.png": "\0a" });

  const options = { cwd, input, env: { PATH: "" } };
  git(cwd, ["apply"], execFileSync(process.execPath, [cliPath, "patch", "-"], options));
  const expected = { ...versions(after), "binary.png": Buffer.from("\0b") };
  for (const [file, bytes] of Object.entries(expected)) {
    expect(readFileSync(join(cwd, file))).toEqual(bytes);
  }
});

test.each([
  ["conflict", planFor("b.txt")],
  ["outside-repository", planFor("../a.txt")],
  ["hunk-count", planFor("b.txt", "@@ -1,5 +1,5 @@\n-x\n+y\n")],
  [
    "unpatchable",
    planFor("b.txt", "diff --git a/b.txt b/b.txt\nBinary files a/b.txt and b/b.txt differ\n"),
  ],
])("prints nothing for a plan with the problem %s", async (rule, block) => {
  const cwd = await tempFolder({
    "a.txt": before,
    "b.txt": "x\n",
    "p.mdx": planFor("a.txt") + block,
  });
  const stderr = expect.stringContaining(`error ${rule}`);
  expect(await patchOf(cwd)).toEqual({ code: 1, stdout: "", stderr });
});

test("refuses a plan with no diff, and what it cannot read", async () => {
  const cwd = await tempFolder({ "p.mdx": "# Only words\n" });
  const stderr = expect.stringContaining("has no <CodeDiff>");
  expect(await patchOf(cwd)).toEqual({ code: 1, stdout: "", stderr });
  expect(await patchOf(cwd, "--repo", "nope")).toMatchObject({ code: 2, stdout: "" });
  expect(await runInProcess(["patch", "nope.mdx"], { cwd })).toMatchObject({ code: 2, stdout: "" });
});

test("says which diffs it left out, and keeps warnings out of the patch", async () => {
  const plan = planFor("a.txt") + planFor("b.txt");
  const cwd = await tempFolder({ "a.txt": after, "b.txt": `x\n${before}`, "p.mdx": plan });
  const { code, stdout, stderr } = await patchOf(cwd);
  expect(code).toBe(0);
  expect(stdout).toBe(
    "diff --git a/b.txt b/b.txt\n--- a/b.txt\n+++ b/b.txt\n@@ -1,4 +1,4 @@\n x\n one\n-two\n+2\n three\n",
  );
  expect(stderr).toContain("warning moved-lines");
  expect(stderr).toContain("Left out 1 diff that is already applied: a.txt.\n");
  write(cwd, { "b.txt": after });
  expect(await patchOf(cwd)).toEqual({
    code: 0,
    stdout: "",
    stderr: "Left out 2 diffs that are already applied: a.txt, b.txt. The patch is empty.\n",
  });
});

test("says how to apply it where git would silently skip a file", async () => {
  const files = { "a.txt": before, "p.mdx": planFor("a.txt") };
  const cwd = await tempRepository({ ...files, "app/a.txt": before, "app/p.mdx": files["p.mdx"] });
  expect((await patchOf(cwd)).stderr).toBe("");
  expect((await patchOf(join(cwd, "app"))).stderr).toContain("would skip `a.txt`");
  const { stdout, stderr } = await patchOf(cwd, "--repo", "app");
  expect(stderr).toBe("");
  git(cwd, ["apply"], stdout);
  expect(git(cwd, ["status", "--short"])).toBe(" M app/a.txt\n");
});

test("spells out control characters on a terminal only", async () => {
  const cwd = await tempFolder({
    "a.txt": `${before}\x1b[2J\n`,
    "p.mdx": planFor("a.txt"),
    "terminal.mjs": "process.stdout.isTTY = true;",
  });
  expect((await patchOf(cwd)).stdout).toContain("\n \x1b[2J\n");
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(join(cwd, "terminal.mjs"))}` };
  expect((await runCli(["patch", "p.mdx"], { cwd, env })).stdout).toContain("\n <U+001B>[2J\n");
});

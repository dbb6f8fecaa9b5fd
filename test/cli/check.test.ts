import { truncate } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runCli, tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { bad, dynamic, good } from "./sample-plans.ts";

test("passes a good plan", async () => {
  expect(await runCli(["check", "--strict", "-"], { input: good })).toEqual({
    code: 0,
    stdout: "No problems in 1 file.\n",
    stderr: "",
  });
});

test("shows a problem above its source, then a summary", async () => {
  const cwd = await tempFolder({ "plans/bad.mdx": bad, "good.mdx": good });
  const { code, stdout, stderr } = await runInProcess(["check"], { cwd });
  expect({ code, stderr }).toEqual({ code: 1, stderr: "" });
  expect(stdout).toMatch(/^plans\/bad\.mdx:6:1 error hunk-count\n/);
  expect(stdout).toContain("> 6 | @@ -1,2 +1 @@\n    | ^^^^^^^^^^^^^\n");
  expect(stdout).toMatch(/hint: .*@@ -1 \+1 @@.*\n {2}Run `plandiff explain hunk-count` /);
  expect(stdout).toMatch(/\n1 error in 1 of 2 files\.\n.*--fix` can repair 1 problem\.\n$/);
});

test("reports as JSON", async () => {
  const { code, stdout } = await runCli(["check", "--format", "json", "-"], { input: bad });
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    schemaVersion: 1,
    files: 1,
    problems: [
      {
        file: "<stdin>",
        line: 6,
        column: 1,
        endLine: 6,
        endColumn: 14,
        fenceLine: 1,
        rule: "hunk-count",
        severity: "error",
        fixable: true,
      },
    ],
  });
});

test.each([
  ["LF", bad, good],
  ["CRLF", bad.replaceAll("\n", "\r\n"), good.replaceAll("\n", "\r\n")],
])("JSON edits count UTF-16 units after the BOM, with %s", async (_name, broken, repaired) => {
  const title = "# é😀\n\n";
  const text = title + broken;
  const { stdout } = await runInProcess(["check", "--format", "json", "-"], {
    input: `\ufeff${text}`,
  });
  const [edit] = JSON.parse(stdout).problems[0].edits;
  expect(text.slice(0, edit.start) + edit.text + text.slice(edit.end)).toBe(title + repaired);
});

test("a warning is shown, but fails only --strict", async () => {
  const input = good.replace("+b", "+b\u202e");
  const shown = expect.stringContaining("1 warning in 1 file.");
  expect(await runInProcess(["check", "-"], { input })).toMatchObject({ code: 0, stdout: shown });
  expect(await runInProcess(["build", "-"], { input })).toMatchObject({ code: 0, stderr: shown });
  expect((await runInProcess(["check", "--strict", "-"], { input })).code).toBe(1);
});

test("refuses code only with --standalone", async () => {
  expect((await runInProcess(["check", "-"], { input: dynamic })).code).toBe(0);
  expect(await runInProcess(["check", "--standalone", "-"], { input: dynamic })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("not-static"),
  });
});

test("keeps the frame on the right line after a lone CR and U+2028", async () => {
  const { stdout } = await runInProcess(["check", "-"], { input: `a\rb\u2028c\n\n${bad}` });
  expect(stdout).toMatch(/> +9 \| @@ -1,2 \+1 @@/);
});

test.each(["pretty", "json"])("prints no control character as %s", async (format) => {
  const controls = "\u001b\u009b\u007f\u202e";
  const cwd = await tempFolder({ [`a${controls}.mdx`]: bad.replace("-a", `-${controls}`) });
  const args = ["check", "--format", format, ".", `gone${controls}`];
  const { stdout, stderr } = await runInProcess(args, { cwd });
  expect(stdout).toMatch(/202e/i);
  expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
});

test("colours when forced to, unless NO_COLOR is set", async () => {
  const run = async (env: NodeJS.ProcessEnv) =>
    (await runInProcess(["check", "-"], { input: bad, env })).stdout;
  expect(await run({ FORCE_COLOR: "1" })).toContain("\u001b[31m ^^^");
  expect(await run({ FORCE_COLOR: "1", NO_COLOR: "1" })).not.toContain("\u001b");
});

test("refuses a plan over the limit, from a file or a pipe", async () => {
  const cwd = await tempFolder({ "huge.mdx": "" });
  await truncate(join(cwd, "huge.mdx"), 2 ** 32);
  const input = Buffer.alloc(33 * 2 ** 20, "a");
  const { code, stdout } = await runCli(["check", "huge.mdx", "-"], { cwd, input });
  expect(code).toBe(1);
  expect(stdout.match(/:1:1 error limit/g)).toHaveLength(2);
});

describe("encodings", () => {
  const zeroBytes = "it has zero bytes, like binary data, UTF-32 or UTF-16 without";
  const utf16 = (text: string) => Buffer.from(text, "utf16le");
  const utf32 = (text: string) =>
    Buffer.from(Uint32Array.from([...text], (character) => character.charCodeAt(0)).buffer);

  test.each([
    ["UTF-8 with a BOM", Buffer.from(`\ufeff${bad}`)],
    ["UTF-16LE", utf16(`\ufeff${bad}`)],
    ["UTF-16BE", utf16(`\ufeff${bad}`).swap16()],
    ["CRLF", Buffer.from(bad.replaceAll("\n", "\r\n"))],
  ])("%s reads as plain UTF-8 does", async (_name, input) => {
    expect(await runInProcess(["check", "-"], { input })).toEqual(
      await runInProcess(["check", "-"], { input: bad }),
    );
  });

  test("any other is named, and the remaining files are still checked", async () => {
    const cwd = await tempFolder({
      "a.mdx": Buffer.from(`\n${good}`, "latin1"),
      "b.mdx": utf16(good),
      "c.mdx": utf16("# Plain").swap16(),
      "d.mdx": utf32(`\ufeff${good}`),
      "e.mdx": utf32(good).swap32(),
      "f.mdx": utf16(`\ufeff${good}`).subarray(0, -1),
      "g.mdx": bad,
    });
    const { code, stdout, stderr } = await runInProcess(["check"], { cwd });
    expect(code).toBe(2);
    expect(stderr.trimEnd().split("\n")).toEqual([
      expect.stringMatching(/a\.mdx: its encoding is not UTF-8 \(line 2\), perhaps Latin-1/),
      expect.stringContaining(`b.mdx: ${zeroBytes}`),
      expect.stringContaining(`c.mdx: ${zeroBytes}`),
      expect.stringContaining(`d.mdx: ${zeroBytes}`),
      expect.stringContaining(`e.mdx: ${zeroBytes}`),
      expect.stringContaining("f.mdx: its encoding is UTF-16 that is damaged"),
    ]);
    expect(stdout).toContain("1 error in 1 file. 6 paths could not be checked.");
  });
});

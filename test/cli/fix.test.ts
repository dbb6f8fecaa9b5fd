import { chmod, lstat, readdir, readFile, stat, symlink } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fixPlan } from "../../packages/api/src/public.ts";
import { readPlanInHost } from "../../packages/plan/src/index.ts";
import { caseFixtures, ruleFixtures } from "../fixtures.ts";
import { tempFolder } from "./run-cli.ts";
import { runInProcess } from "./run-in-process.ts";
import { bad, good } from "./sample-plans.ts";

const fixtures = [...ruleFixtures(), ...caseFixtures()];
const isFixable = ({ source }) => find(source).some(({ edits }) => edits);
const find = (source: string) => readPlanInHost(source).problems;
const fixable = fixtures.filter(isFixable);

test("says what it changed and what is left", async () => {
  const left = good.replace(' file="a.ts"', "");
  const cwd = await tempFolder({ "a.mdx": bad + left });
  const { code, stdout } = await runInProcess(["check", "--fix"], { cwd });
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /^a\.mdx:6:1 fixed hunk-count\n {2}Replaced `@@ -1,2 \+1 @@` with `@@ -1 \+1 @@`\.\n\na\.mdx:14:1 error missing-attribute\n/,
  );
  expect(stdout).toMatch(/\nFixed 1 problem in 1 file\.\n1 error left in 1 file\.\n$/);
  expect(await readFile(join(cwd, "a.mdx"), "utf8")).toBe(good + left);
});

test("writes nothing without --fix, or with nothing to repair", async () => {
  const cwd = await tempFolder({ "bad.mdx": bad, "good.mdx": good });
  const before = await stat(join(cwd, "good.mdx"));
  await runInProcess(["check"], { cwd });
  expect(await runInProcess(["check", "--fix", "good.mdx"], { cwd })).toMatchObject({
    code: 0,
    stdout: "No problems in 1 file.\n",
  });
  expect(await stat(join(cwd, "good.mdx"))).toMatchObject({
    ino: before.ino,
    mtimeMs: before.mtimeMs,
  });
  expect(await readFile(join(cwd, "bad.mdx"), "utf8")).toBe(bad);
});

test("keeps a file's mode, and a link to it", async () => {
  const cwd = await tempFolder({ "real.txt": bad });
  await chmod(join(cwd, "real.txt"), 0o766);
  await symlink("real.txt", join(cwd, "link.mdx"));
  expect((await runInProcess(["check", "--fix"], { cwd })).code).toBe(0);
  expect(await readFile(join(cwd, "real.txt"), "utf8")).toBe(good);
  expect((await stat(join(cwd, "real.txt"))).mode & 0o777).toBe(0o766);
  expect((await lstat(join(cwd, "link.mdx"))).isSymbolicLink()).toBe(true);
  expect(await readdir(cwd)).toEqual(["link.mdx", "real.txt"]);
});

test.each([
  ["repaired", bad, good, 0, 1],
  ["good", good, good, 0, 0],
  ["beyond repair", "<CodeDiff />", "<CodeDiff />", 1, 0],
])(
  "prints standard input that is %s, and reports beside it",
  async (_name, input, output, code, count) => {
    const result = await runInProcess(["check", "--fix", "--format", "json", "-"], { input });
    expect(result).toMatchObject({ code, stdout: output });
    expect(JSON.parse(result.stderr).fixed).toHaveLength(count);
  },
);

test.each([
  ["an empty line that may be context", "@@ -1,3 +1,3 @@\n-a\n+b\n"],
  ["an unmarked line that the counts do not explain", "@@ -1,2 +1,3 @@\n-a\n+b\nc"],
  ["a placeholder", "@@ ... @@\n-a\n+b"],
])("does not guess at %s", async (_name, body) => {
  const source = good.replace("@@ -1 +1 @@\n-a\n+b", body);
  expect(await fixPlan(source)).toMatchObject({
    text: source,
    fixes: [],
    problems: [{ severity: "error" }],
  });
});

test("repairs a count that colour codes hide, in one run", async () => {
  const plan = (flag: string, body: string) =>
    `<CodeDiff file="a" ${flag}>\n\n\`\`\`diff\n${body}\n\`\`\`\n\n</CodeDiff>\n`;
  const body = "\u001b[36m@@ -1,9 +1,9 @@\u001b[m\n\u001b[31m-a\u001b[m\n\u001b[32m+b\u001b[m";
  expect(await fixPlan(plan('showLineCounts="true"', body))).toMatchObject({
    text: plan("showLineCounts", "@@ -1 +1 @@\n-a\n+b"),
    problems: [],
  });
});

test("the examples have a repair for each rule that promises one", () => {
  const repaired = fixable.flatMap(({ source }) => find(source).filter(({ edits }) => edits));
  expect([...new Set(repaired.map(({ rule }) => rule))].sort()).toEqual([
    "commit-header",
    "diff-line",
    "fence-closed-early",
    "fence-indent",
    "fence-language",
    "hunk-count",
    "invalid-attribute",
    "list-entry",
    "terminal-colors",
  ]);
});

describe.each(fixable)("$file", ({ source }) => {
  const prefixed = (prefix: string, text: string) => text.replace(/^(?!$(?!\n))/gm, prefix);
  // Front matter can stand only at the top.
  const body = source.replace(/^---\n.*?\n---\n/s, "");

  test("is repaired for good, with no new problem", async () => {
    const { text, problems } = await fixPlan(source);
    const unfixable = find(source).filter(({ edits }) => !edits);
    expect(problems.map(({ rule }) => rule)).toEqual(unfixable.map(({ rule }) => rule));
    expect(await fixPlan(text)).toMatchObject({ text, fixes: [] });
  });

  test.each([
    ["in a list", (text: string) => `- Step\n\n${prefixed("  ", text)}`],
    ["in a quote", (text: string) => prefixed("> ", text)],
    ["in a quote with CRLF", (text: string) => prefixed("> ", text).replaceAll("\n", "\r\n")],
    ["with no final newline", (text: string) => text.trimEnd()],
  ])("gets the same repair %s", async (_name, form) => {
    const { text } = await fixPlan(body);
    expect((await fixPlan(form(body))).text).toBe(form(text));
  });
});

test.each([
  ["LF", (text: string) => Buffer.from(text)],
  ["CRLF", (text: string) => Buffer.from(text.replaceAll("\n", "\r\n"))],
  ["a BOM", (text: string) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16LE", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["UTF-16BE", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("every example saved with %s is written back that way", async (_name, save) => {
  const saved = (text: string) => save(`${text}\nCafé 🎉\n`);
  const cwd = await tempFolder(
    Object.fromEntries(fixable.map(({ file, source }) => [file, saved(source)])),
  );
  await runInProcess(["check", "--fix"], { cwd });
  for (const { file, source } of fixable) {
    const { text } = await fixPlan(source);
    expect(await readFile(join(cwd, file), "latin1"), file).toBe(saved(text).toString("latin1"));
  }
});

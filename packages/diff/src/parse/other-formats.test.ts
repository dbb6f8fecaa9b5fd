import { describe, expect, test } from "vitest";
import { parseDiff, parsePatch } from "./parse.ts";

const hunk = "@@ -1 +1 @@\n-a\n+b\n";
const git = `diff --git a/a b/a\nindex 7898192..6178079 100644\n--- a/a\n+++ b/a\n${hunk}`;
const stat = " a | 2 +-\n 1 file changed, 1 insertion(+), 1 deletion(-)\n";
const naming = (rule: string, cause: string) => [{ rule, message: expect.stringContaining(cause) }];

describe.each([
  ["--stat", stat],
  ["--numstat", "1\t1\ta\n"],
  ["--raw", ":100644 100644 7898192 0000000 M\ta\n"],
])("the summary of %s", (option, summary) => {
  const text = `${summary}\n${git}`;

  test("is named in one diff, and can be removed", () => {
    const { problems } = parseDiff(text);
    expect(problems).toMatchObject(naming("commit-header", option));
    expect(problems[0].edits).toEqual([{ start: 0, end: summary.length + 1, text: "" }]);
  });

  test("is skipped in a patch", () => {
    expect(parsePatch(text)).toEqual(parsePatch(git));
  });
});

test("--stat alone does not pass for context", () => {
  expect(parseDiff(stat).problems).toMatchObject(naming("empty-diff", "--stat"));
});

test.each([
  "Submodule lib 3f1c2aa..9b0e4d1:\n  > Retry\n  < Drop\n",
  "Submodule lib 0000000...9b0e4d1 (new submodule)\n",
  "Submodule lib contains modified content\n",
])("%j is named", (log) => {
  const problems = naming("diff-line", "--submodule=log");
  expect(parseDiff(log).problems).toMatchObject(problems);
  expect(parsePatch(git + log + git).problems).toMatchObject(problems);
});

test.each([hunk, ""])("svn's properties after %j are one problem", (lines) => {
  const header = `Index: a\n${"=".repeat(67)}\n--- a\t(revision 1)\n+++ a\t(working copy)\n`;
  const properties = `\nProperty changes on: a\n${"_".repeat(67)}\nAdded: svn:executable\n## -0,0 +1 ##\n+*\n\\ No newline at end of property\n`;
  const problems = naming("diff-line", "svn's list of changed properties");
  expect(parseDiff(header + lines + properties).problems).toMatchObject(problems);
  expect(parsePatch(header + lines + properties + header + hunk).problems).toMatchObject(problems);
});

test.each([" \n", "   \n", " \n\n \n"])("%j after a complete hunk has no one repair", (gap) => {
  for (const rest of ["", "@@ -9 +9 @@\n-c\n+d\n"]) {
    const { problems } = parseDiff(hunk + gap + rest);
    expect(problems).toMatchObject([
      { rule: "hunk-count", hint: expect.stringContaining("only spaces") },
    ]);
    expect(problems[0].edits).toBeUndefined();
  }
});

test("blank context in a hunk that is wrong without it too is still repaired", () => {
  const { problems } = parseDiff("@@ -1,7 +1,9 @@\n-a\n+b\n \n");
  expect(problems[0].edits).toMatchObject([{ text: "@@ -1,2 +1,2 @@" }]);
});

test.each([parseDiff, parsePatch])("%o says that it needs a string", (parse) => {
  expect(() => parse(new TextEncoder().encode(git))).toThrow(
    /Uint8Array, expected the diff as a string.*utf8/,
  );
  expect(() => parse(undefined)).toThrow("type undefined, expected the diff as a string.");
});

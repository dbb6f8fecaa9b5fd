import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seed } from "../../../../test/seed.ts";
import { maxDiffLines, parseDiff, parsePatch } from "./parse.ts";

const hunk = "@@ -1,2 +1,2 @@\n-a\n+b\n c\n";
const header = "diff --git a/x b/x\nindex 3f1c2aa..9b0e4d1 100644\n--- a/x\n+++ b/x\n";
const svn = (old: string) =>
  `Index: src/x.c\n${"=".repeat(67)}\n--- src/x.c\t(${old})\n+++ src/x.c\t(working copy)\n`;
const linesOf = (text: string) => parseDiff(text).diff.hunks.flatMap(({ lines }) => lines);

describe("accepts", () => {
  test.each([
    ["svn", svn("revision 12") + hunk, { status: "modified", newPath: "src/x.c" }],
    ["a file new to svn", `${svn("nonexistent")}@@ -0,0 +1 @@\n+a\n`, { status: "added" }],
    ["a headerless run", "-a\n+b\n+c\n", { added: 2, removed: 1 }],
    [
      "a headerless run under paths",
      "--- a/x\n+++ b/x\n a\n+b\n",
      { newPath: "x", added: 1, removed: 0 },
    ],
    ["made-up hashes", header.replace("9b0e4d1", "abcdefg") + hunk, { newMode: "100644" }],
    [
      "section text",
      "@@ -1 +1 @@ class A\n-a\n+b",
      { hunks: [{ header: { section: "class A" } }] },
    ],
    ["an excerpt", `${hunk}@@ -9,0 +40 @@\n+d\n`, { added: 2 }],
  ])("%s", (_, text, diff) => {
    expect(parseDiff(text)).toMatchObject({ ok: true, diff });
  });

  test.each([
    ["empty lines around it", `\n\n${header}${hunk}\n\n`],
    ["CRLF throughout", (header + hunk).replaceAll("\n", "\r\n")],
    ["a BOM", `\ufeff${header}${hunk}`],
  ])("a diff with %s as it does a clean one", (_, text) => {
    expect(parseDiff(text)).toEqual(parseDiff(header + hunk));
  });

  test.each([
    header + hunk,
    svn("revision 1") + hunk,
    `--- x y 2024-05-01 10:00:00\n+++ x y 2024-05-01 10:00:01\n${hunk}`,
    "diff --git a/x y b/x y\nold mode 100644\nnew mode 100755\n",
    "diff --git a/x b/x\nnew file mode 100644\n--- /dev/null\n+++ b/x\n@@ -0,0 +1 @@\n+a\n",
    "diff --git a/x b/y\nsimilarity index 100%\nrename from x\nrename to y\n",
    'diff --git "a/\\t" "b/\\n"\nsimilarity index 100%\ncopy from "\\t"\ncopy to "\\n"\n',
    'diff --git "a/\\t" "b/\\t"\nindex 1..2 100644\nBinary files "a/\\t" and "b/\\t" differ\n',
    "diff --git a/x b/x\nindex 1..2\nGIT binary patch\nliteral 1\nIcmZPo000310RR91\n",
  ])("spaces at the end of any header line of %j, or of all", (text) => {
    const clean = parseDiff(text);
    expect(clean.ok).toBe(true);
    const lines = text.trimEnd().split("\n");
    const headers = [...lines.keys()].filter((at) => !/^(?:@@|[-+ ]\w$)/.test(lines[at]));
    for (const padded of [headers, ...headers.map((at) => [at])]) {
      for (const padding of [" ", "   ", "\t"]) {
        const input = lines.map((line, at) => (padded.includes(at) ? line + padding : line));
        expect(parseDiff(input.join("\n")), input.join("\n")).toEqual(clean);
      }
    }
  });

  test.each([
    [`diff --git a/x  b/x \n--- a/x \t\n+++ b/x \t\n${hunk}`, "x ", "x "],
    ["diff --git a/x  b/x \nold mode 100644\nnew mode 100755\n", "x ", "x "],
    ["diff --git a/x  b/y \nsimilarity index 100%\nrename from x \nrename to y \n", "x ", "y "],
    ["diff --git a/x b/x \nsimilarity index 100%\nrename from x\nrename to x \n", "x", "x "],
  ])("a name that does end in a space, in %j", (text, oldPath, newPath) => {
    expect(parseDiff(text).diff).toMatchObject({ oldPath, newPath });
  });

  test("an empty line as context only while the hunk needs lines", () => {
    expect(linesOf("@@ -1,2 +1 @@\n-a\n\n\n")).toEqual([
      { kind: "remove", text: "a", oldLine: 1 },
      { kind: "context", text: "", oldLine: 2, newLine: 1 },
    ]);
  });

  test("the no-newline mark in any language", () => {
    expect(linesOf("@@ -1 +1 @@\n-a\n\\ Kein Zeilenumbruch am Dateiende.\n+a\n")).toEqual([
      { kind: "remove", text: "a", oldLine: 1, noNewline: true },
      { kind: "add", text: "a", newLine: 1 },
    ]);
  });

  test("an empty patch, but not an empty diff", () => {
    expect(parsePatch("")).toEqual({ ok: true, files: [] });
    expect(parseDiff("").problems).toMatchObject([{ rule: "empty-diff" }]);
  });

  test("as many lines as the limit, and no more", () => {
    expect(parseDiff("+\n".repeat(maxDiffLines)).diff.added).toBe(200_000);
    expect(parseDiff("+\n".repeat(maxDiffLines + 1)).problems).toMatchObject([{ rule: "limit" }]);
  });
});

test("a wrong count gets the right header as its hint and its edit", () => {
  expect(parseDiff("@@ -4,9 +4,9 @@ main\n-a\n+b\n+c\n").problems).toMatchObject([
    {
      rule: "hunk-count",
      hint: expect.stringContaining("`@@ -4 +4,2 @@`"),
      edits: [{ start: 0, end: 15, text: "@@ -4 +4,2 @@" }],
    },
  ]);
});

test("the right header never starts a side with lines at 0", () => {
  expect(parseDiff("@@ -0,0 +1 @@\n a\n+b\n").problems[0].edits[0].text).toBe("@@ -1 +1,2 @@");
});

test("an unmarked line gets an edit only when the counts prove that it is context", () => {
  expect(parseDiff("@@ -1,2 +1 @@\n-a\nb\n").problems[0].edits).toEqual([
    { start: 17, end: 17, text: " " },
  ]);
  expect(parseDiff("@@ -1 +1 @@\n-a\nb\n").problems[0].edits).toBeUndefined();
});

test.each([
  ["--- /dev/null\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n", 4, "a removed line in a new file"],
  ["diff --git a/x b/x\nnew file mode 100644\n+a\n b\n c\n", 4, "an unchanged line in a new file"],
  ["--- a/x\n+++ /dev/null\n@@ -1 +1 @@\n-a\n\\ No\n+b\n", 6, "an added line in a deleted file"],
])("a side that does not exist has no lines: %j", (text, line, found) => {
  expect(parseDiff(text).problems).toMatchObject([
    { rule: "diff-line", message: expect.stringContaining(found), place: { start: { line } } },
  ]);
});

test("a file that becomes a link is named as the cause of a second file", () => {
  const text =
    "diff --git a/x b/x\ndeleted file mode 100644\ndiff --git a/x b/x\nnew file mode 120000\n";
  expect(parseDiff(text).problems).toMatchObject([
    { rule: "multi-file", hint: expect.stringContaining("change of type") },
  ]);
});

test("a mutated diff never throws, and its positions lie inside it", () => {
  const valid = [
    `${header}${hunk}@@ -9 +9 @@\n-d\n\\ No newline at end of file\n+e\n`,
    svn("revision 1") + hunk,
    "-a\n+b\n",
    'diff --git "a/\\303\\251" b/y\nsimilarity index 100%\nrename from "\\303\\251"\nrename to y\n',
    "diff --git a/x b/x\nindex 1..2\nGIT binary patch\nliteral 1\nIcmZPo000310RR91\n\n",
    `From ${"a".repeat(40)} Mon\nSubject: x\n\n---\n${header}${hunk}-- \n2.39.5\n\n`,
  ];
  const piece = fc.constantFrom(
    ...[
      "",
      "\n",
      "\r",
      "\r\n",
      " ",
      "+",
      "-",
      "@@",
      "0",
      "9".repeat(20),
      '"',
      "\\ ",
      "\ufeff",
      "\x1b[31m",
    ],
    ...["\n@@@ -1 ", "\ndiff --cc x\n", "\ncommit abcdef0\n", "\nabcdef0 x\n", "\n-- \n2.1\n"],
    ...valid.flatMap((text) => text.split(/(?<=\n)/)),
  );
  const mutation = fc.tuple(fc.nat(300), fc.nat(30), piece, fc.boolean());
  const mutated = fc
    .tuple(fc.constantFrom(...valid), fc.array(mutation, { minLength: 1, maxLength: 5 }))
    .map(([original, mutations]) =>
      mutations.reduce((text, [position, length, insert, atLineStart]) => {
        const within = position % (text.length + 1);
        const at = atLineStart ? text.lastIndexOf("\n", within) + 1 : within;
        return text.slice(0, at) + insert + text.slice(at + (length % 2 ? 0 : length));
      }, original),
    );

  fc.assert(
    fc.property(mutated, (text) => {
      for (const { ok, problems = [] } of [parseDiff(text), parsePatch(text)]) {
        expect(ok).toBe(problems.length === 0);
        for (const { place, edits = [] } of problems) {
          expect(place.start.line).toBe(text.slice(0, place.start.offset).split("\n").length);
          for (const { start, end } of [
            { start: place.start.offset, end: place.end.offset },
            ...edits,
          ]) {
            expect(start >= 0 && start <= end && end <= text.length).toBe(true);
          }
        }
      }
    }),
    { seed, numRuns: 5000 },
  );
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seed } from "../../../test/seed.ts";
import {
  entryMatches,
  fixText,
  formatEntry,
  isMarkdownPlan,
  listEntries,
  readPlan,
  readPlanInHost,
} from "./index.ts";

const fence = (...lines) => ["```files", ...lines, "```", ""].join("\n");
const mdx = (...lines) => `<FileChanges>\n\n${fence(...lines)}\n</FileChanges>\n`;
const markdown = (text) => readPlan(text, { format: "markdown" });
const entriesOf = (plan) => listEntries(plan).map(({ letter, path, note }) => [letter, path, note]);
const rulesOf = ({ problems }) => problems.map(({ rule }) => rule);

describe.each([
  ["Sätteri", mdx, (text) => readPlan(text)],
  ["remark", mdx, (text) => readPlan(text, { standalone: true })],
  ["a host", mdx, readPlanInHost],
  ["Markdown", fence, markdown],
])("with %s", (_, write, read) => {
  test.each([
    ["as it is", (text) => text],
    ["with a BOM and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["in a quote", (text) => text.replace(/^/gm, "> ")],
  ])("a list is read %s", async (_, change) => {
    const plan = await read(change(write("  A a.ts  # Why.", "", "# A comment", "docs/")));
    expect(plan.problems).toEqual([]);
    expect(entriesOf(plan)).toEqual([
      ["A", "a.ts", "Why."],
      [undefined, "docs/", undefined],
    ]);
    const texts = listEntries(plan).map(({ span }) => plan.source.slice(span.start, span.end));
    expect(texts).toEqual(["A a.ts  # Why.", "docs/"]);
  });
});

test.each([
  ["- m `src/a.ts` # Why # not", "M", "src/a.ts", "Why # not"],
  ["1. D:\t./src//a.ts", "D", "src/a.ts"],
  ["* [ ] A docs/My Guide.md", "A", "docs/My Guide.md"],
  ['"a # b.txt"  # Why.', undefined, "a # b.txt", "Why."],
  ['M "caf\\303\\251.txt"', "M", "café.txt"],
  ["app/[id]/c#/page.tsx", undefined, "app/[id]/c#/page.tsx"],
  ["* # Anything.", undefined, "*", "Anything."],
  ["./", undefined, "**"],
])("%s is an entry", async (line, ...expected) => {
  const [letter, path, note] = expected;
  expect(entriesOf(await markdown(fence(line)))).toEqual([[letter, path, note]]);
});

test.each([
  ["M a.ts - Why.", ["M a.ts  # Why."]],
  ["M a.ts: Why.", ["M a.ts  # Why."]],
  ["a.ts // Why.", ["a.ts  # Why."]],
  ["a.ts #Why.", ["a.ts  # Why."]],
  ["A a.ts (new)", ["A a.ts  # (new)"]],
  ["M src\\a.ts", ["M src/a.ts"]],
  ["modified:   a.ts", ["M a.ts"]],
  ["?? a.ts", ["A a.ts"]],
  ["R a.ts -> b.ts  # Why.", ["D a.ts", "A b.ts  # Why."]],
  ["R100\ta.ts\tb.ts", ["D a.ts", "A b.ts"]],
])("%s is repaired", async (line, repaired) => {
  const { plan } = await fixText(await markdown(fence(line)), {});
  expect(plan.source).toBe(fence(...repaired));
});

test.each([
  ...["M", "X a.ts", "a.ts b.ts", "Add a.ts", "!a.ts", "a.{ts,js}", "...", "├── a.ts"].map(
    (line) => [line, "list-entry"],
  ),
  ...["../a", "M /etc/a", "C:/a", "a/../../*", ".git/config"].map((line) => [
    line,
    "outside-repository",
  ]),
])("%s is refused", async (line, rule) => {
  const plan = await markdown(fence(line));
  expect([rulesOf(plan), plan.lists]).toEqual([[rule], []]);
});

test("a letter may not contradict a diff", async () => {
  const diff = "```diff\n--- /dev/null\n+++ b/a.ts\n@@ -0,0 +1 @@\n+a\n```\n";
  expect(rulesOf(await markdown(diff + fence("D a.ts")))).toEqual(["list-entry"]);
  expect(rulesOf(await markdown(diff + fence("A a.ts")))).toEqual([]);
});

test.each([
  [`<div hidden>\n\n${fence("**")}\n</div>\n`, "hidden-block"],
  [`<details>\n${fence("**")}</details>\n`, "missing-fence"],
  ["```files\n**\n\nProse.\n", "missing-fence"],
])("a list that Markdown hides or misreads allows nothing: %j", async (text, rule) => {
  const plan = await markdown(text);
  expect([rulesOf(plan), plan.lists, await isMarkdownPlan(text)]).toEqual([[rule], [], true]);
});

test("a quoted list makes no plan", async () => {
  expect(await isMarkdownPlan(`\`\`\`\`md\n${fence("a")}\`\`\`\`\n`)).toBe(false);
});

test("a written entry reads back the same", async () => {
  const paths = [
    "a b.txt",
    "M",
    "# a",
    "a # b",
    "a.ts b",
    'a"b',
    "- a",
    "a\\b",
    "'a'",
    "a\nb",
    " a",
  ];
  const entries = paths.flatMap((path) => [{ path }, { letter: "M", path, note: "Why." }]);
  const plan = await markdown(fence(...entries.map(formatEntry)));
  expect(listEntries(plan)).toMatchObject(entries);
});

test("a pattern matches what its regular expression does", () => {
  const text = (...parts) => fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 6 });
  const sources = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*" };
  const property = fc.property(
    text("a", "b", "/", "*a", "**/"),
    text("a", "b", "a/"),
    (parts, names) => {
      const [pattern, path] = [parts.join(""), `${names.join("")}a`];
      const source = pattern
        .replace(/\/$/, "/**")
        .replace(/(?<=^|\/)\*\*\/|\*\*|\*/g, (wildcard) => sources[wildcard]);
      expect(entryMatches({ path: pattern }, path)).toBe(new RegExp(`^${source}$`).test(path));
    },
  );
  fc.assert(property, { seed, numRuns: 3000 });
  expect(entryMatches({ path: `${"**a".repeat(50)}b` }, "a".repeat(500))).toBe(false);
  expect(entryMatches({ path: "caf\u00e9/" }, "cafe\u0301/a")).toBe(true);
});

import { readPlanInHost } from "@plandiff/plan";
import { expect, test } from "vitest";
import { codeDiff, lines, reader } from "../../../../test/memory-repository.ts";
import { verifyAndFix } from "./verify-and-fix.ts";

const verifyPlan = (source, tree) => verifyAndFix(readPlanInHost(source), tree, {});

async function repaired(plan, f) {
  const { repairs } = await verifyPlan(plan, reader({ f: lines(f) }));
  const edits = repairs.flatMap((repair) => repair.edits).sort((a, b) => b.start - a.start);
  return edits.reduce(
    (text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end),
    plan,
  );
}
const note = (range, side = "new") =>
  `<Annotation lines='${range}' side="${side}">N</Annotation>\n\n`;

test("moved hunks take their annotations along, each by its own offset", async () => {
  const plan = (first, second, notes) =>
    codeDiff("f", `@@ ${first} @@ top\n a\n+A\n b\n@@ ${second} @@\n-d\n+D`, notes);
  expect(
    await repaired(plan("-1,2 +1,3", "-4 +5", note("1-2") + note("4", "old")), "x a b c y z d"),
  ).toBe(plan("-2,2 +2,3", "-7 +8", note("2-3") + note("7", "old")));
});

test.each([
  ["@@ ... @@ top\n a\n+A\n b\n@@\n-d\n+D", "@@ -2,2 +2,3 @@ top\n a\n+A\n b\n@@ -5 +6 @@\n-d\n+D"],
  [" a\n+A\n b\n c\n-d\n+D", "@@ -2,4 +2,5 @@\n a\n+A\n b\n c\n-d\n+D"],
])("%j gets the same headers, pending or applied", async (diff, expected) => {
  for (const f of ["x a b c d", "x a A b c D"]) {
    expect(await repaired(codeDiff("f", diff, note("3")), f)).toBe(
      codeDiff("f", expected, note("3")),
    );
  }
});

test("a new header takes the plan's indentation and line ending", async () => {
  const plan = (diff) =>
    `> quote\n>\n${codeDiff("f", diff).replace(/^/gm, "> ")}`.replaceAll("\n", "\r\n");
  expect(await repaired(plan("-b\n+B"), "a b")).toBe(plan("@@ -2 +2 @@\n-b\n+B"));
});

test.each(["-b\n+B", "@@ ... @@\n-b\n+B", "@@ -3 +3 @@\n-b\n+B"])(
  "%j is left alone where it fits twice",
  async (diff) => {
    expect(await repaired(codeDiff("f", diff), "a b c b")).toBe(codeDiff("f", diff));
  },
);

test.each([
  ['file="f" startLine="1"', 'file="f" startLine="3"'],
  ['file="f"', 'startLine="3" file="f"'],
])("a moved snippet with %s gets its start line", async (before, after) => {
  const plan = (attributes, line) =>
    `<CodeSnippet ${attributes}>\n\n\`\`\`\nc\n\`\`\`\n\n<Annotation lines="${line}">N</Annotation>\n\n</CodeSnippet>\n`;
  expect(await repaired(plan(before, 1), "a b c")).toBe(plan(after, 3));
});

test.each([
  ["pending", "a b c d e"],
  ["applied", "a x y b c D e"],
])("a wrong new start becomes git's when the diff is %s", async (_, f) => {
  const plan = (start) =>
    codeDiff(
      "f",
      `@@ -1,2 +1,4 @@\n a\n+x\n+y\n b\n@@ -4,2 +${start},2 @@\n-d\n+D\n e`,
      note(start) + note("4", "old"),
    );
  expect(await repaired(plan(5), f)).toBe(plan(6));
  expect(await repaired(plan(6), f)).toBe(plan(6));
});

test("a side with no lines starts at the line before the gap", async () => {
  expect(await repaired(codeDiff("f", "@@ -1,2 +1,0 @@\n-c\n-d"), "a b c d e")).toBe(
    codeDiff("f", "@@ -3,2 +2,0 @@\n-c\n-d"),
  );
});

test("a second diff that is off by as much as the first one adds is renumbered", async () => {
  const plan = (ranges) =>
    codeDiff("f", "@@ -1,2 +1,3 @@\n a\n+x\n b") + codeDiff("f", `@@ ${ranges} @@\n-d\n+D`);
  expect(await repaired(plan("-5 +6"), "a x b c D e")).toBe(plan("-5 +5"));
  expect(await repaired(plan("-4 +5"), "a x b c D e")).toBe(plan("-4 +5"));
});

import { readPlan } from "@plandiff/plan";
import { applyPlan, isPending } from "@plandiff/verify";
import { expect, test } from "vitest";
import { codeDiff, lines, reader } from "../../../test/memory-repository.ts";
import { acceptSuggestion } from "./suggestion.ts";

const note = (range) => `<Annotation lines="${range}">Why.</Annotation>\n\n`;
const planWith = (added, ranges) => {
  const more = added.length;
  const first = `@@ -1,2 +1,${2 + more} @@ top\n a\n${added.map((line) => `+${line}\n`).join("")} b\n@@ -4 +${4 + more},2 @@\n d\n+z`;
  const second = `@@ -${7 + more},2 +${7 + more},2 @@\n-f\n+F\n g`;
  return `Prose.\n\n${codeDiff("f", first, ranges.map(note).join(""))}${codeDiff("f", second)}`;
};

const code = reader({ f: lines("a b c d e f g") });

async function accept(source, first, last, suggested, { tree = code, quote } = {}) {
  const plan = await readPlan(source);
  const suggestion = { block: plan.blocks[0], first, last, lines: suggested, quote };
  const { text, refusal } = await acceptSuggestion(plan, suggestion, tree);
  if (refusal) throw new Error(refusal);
  const outcome = await applyPlan(await readPlan(text), tree);
  expect([outcome.problems, isPending(outcome)]).toEqual([[], true]);
  return text;
}

const plan = planWith(["x", "y"], ["1", "2-3", "3", "7"]);

test.each([
  ["as many lines", 1, 1, ["X"], planWith(["X", "y"], ["1", "2-3", "3", "7"])],
  ["more lines", 1, 2, ["p", "q", "r"], planWith(["p", "q", "r"], ["1", "2-4", "3-4", "8"])],
  ["fewer lines", 1, 2, ["p"], planWith(["p"], ["1", "2", "2", "6"])],
  ["no lines", 1, 1, [], planWith(["y"], ["1", "2", "2", "6"])],
])(
  "a suggestion of %s corrects the headers and the annotations",
  async (_, first, last, suggested, expected) => {
    expect(await accept(plan, first, last, suggested)).toBe(expected);
    const crlf = (text) => text.replaceAll("\n", "\r\n");
    expect(await accept(crlf(plan), first, last, suggested)).toBe(crlf(expected));
  },
);

test("a suggested line cannot close the fence", async () => {
  const { blocks } = await readPlan(await accept(plan, 1, 1, ["```", "</CodeDiff>"]));
  expect(blocks.map(({ diff }) => diff.added)).toEqual([4, 1]);
});

test("a suggestion for context, or that leaves an annotation no line, is refused", async () => {
  await expect(accept(plan, 0, 1, ["p"])).rejects.toThrow(/replaces added lines/);
  await expect(accept(plan, 2, 2, [])).rejects.toThrow(/all the lines of an annotation/);
});

test("an annotation stays on its text when the lines above it get longer", async () => {
  const text = await accept(planWith(["first()", "second()"], ["3"]), 1, 2, [
    "one(",
    "  1)",
    "second()",
  ]);
  expect(text).toBe(planWith(["one(", "  1)", "second()"], ["4"]));
});

test("a later diff that has the replaced line as context follows", async () => {
  const twoDiffs = (line) =>
    codeDiff("f", `@@ -1,2 +1,3 @@\n a\n+${line}\n b`) +
    codeDiff("f", `@@ -1,6 +1,6 @@\n a\n ${line}\n-b\n+B\n c\n d\n e`, note("3"));
  expect(await accept(twoDiffs("x"), 1, 1, ["y"])).toBe(twoDiffs("y"));
});

test("a line that a later diff changes again, or that the code has already, is refused", async () => {
  const first = codeDiff("f", "@@ -1,2 +1,3 @@\n a\n+x\n b");
  const again = first + codeDiff("f", "@@ -1,3 +1,3 @@\n a\n-x\n+z\n b");
  await expect(accept(again, 1, 1, ["y"])).rejects.toThrow(
    /diff at line 12 changes these lines again/,
  );
  const tree = reader({ f: lines("a x b") });
  await expect(accept(first, 1, 1, ["y"], { tree })).rejects.toThrow(/already has this diff/);
});

test("a suggestion takes the indentation that the author has given its lines since", async () => {
  const quote = ["  x", "  y"];
  const text = await accept(planWith(["    x", "    y"], []), 1, 2, ["  p", "", "    q"], {
    quote,
  });
  expect(text).toBe(planWith(["    p", "", "      q"], []));
  const uneven = accept(planWith(["    x", "  y"], []), 1, 2, ["  p"], { quote });
  await expect(uneven).rejects.toThrow(/changed the white space/);
});

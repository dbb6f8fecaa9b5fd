import { readPlan } from "@plandiff/plan";
import { expect, test } from "vitest";
import { tempFolder } from "../../../../test/cli/run-cli.ts";
import { codeDiff, lines } from "../../../../test/memory-repository.ts";
import { verifyPlan } from "../public.ts";
import { acceptSuggestion } from "./suggestion.ts";

const note = (range) => `<Annotation lines="${range}">Why.</Annotation>\n\n`;
const planWith = (added, ranges) => {
  const more = added.length;
  const first = `@@ -1,2 +1,${2 + more} @@ top\n a\n${added.map((line) => `+${line}\n`).join("")} b\n@@ -4 +${4 + more},2 @@\n d\n+z`;
  const second = `@@ -${7 + more},2 +${7 + more},2 @@\n-f\n+F\n g`;
  return `Prose.\n\n${codeDiff("f", first, ranges.map(note).join(""))}${codeDiff("f", second)}`;
};

async function accept(source, first, last, suggested) {
  const repo = await tempFolder({ f: lines("a b c d e f g") });
  const plan = await readPlan(source);
  const text = await acceptSuggestion(
    plan,
    { block: plan.blocks[0], first, last, lines: suggested },
    { repo },
  );
  expect((await verifyPlan(text, { repo, expect: "pending" })).problems).toEqual([]);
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

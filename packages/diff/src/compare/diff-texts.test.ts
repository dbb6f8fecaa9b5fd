import { applyPatch, diffLines } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seed } from "../../../../test/seed.ts";
import { formatDiff } from "../format.ts";
import { parseDiff } from "../parse/parse.ts";
import { diffTexts } from "./diff-texts.ts";

const paths = { oldPath: "a", newPath: "a" };
const patchOf = (hunks) => formatDiff({ status: "modified", binary: false, hunks }, paths);
const changed = (hunks) => hunks.flatMap(({ lines }) => lines).filter((l) => l.kind !== "context");
const apply = (old, hunks) => applyPatch(old, patchOf(hunks), { autoConvertLineEndings: false });
const numbered = (order) => order.map((n) => `line ${n}\n`).join("");
const range = (length) => Array.from({ length }, (_, n) => n);

test("a small change is minimal, parses back, and gives the new text", () => {
  const text = fc
    .array(fc.constantFrom("a\n", "b\n", "c\n", "\n", "a\r\n", "d"), { maxLength: 30, size: "max" })
    .map((lines) => lines.join(""));
  fc.assert(
    fc.property(text, text, (old, next) => {
      fc.pre(old !== next);
      const hunks = diffTexts(old, next);
      expect(apply(old, hunks)).toBe(next);
      expect(parseDiff(patchOf(hunks)).diff.hunks).toEqual(hunks);
      const least = diffLines(old, next).filter((part) => part.added || part.removed);
      expect(changed(hunks).length).toBe(least.reduce((sum, { count }) => sum + count, 0));
    }),
    { seed, numRuns: 300 },
  );
});

test("equal texts have no hunk", () => {
  expect(diffTexts("a\n", "a\n")).toEqual([]);
});

test("more edits than one search takes still give small hunks", () => {
  const swapped = range(20_000).map((n) => (n % 10 < 2 ? n ^ 1 : n));
  const hunks = diffTexts(numbered(range(20_000)), numbered(swapped));
  expect(changed(hunks).length).toBe(4000);
  expect(apply(numbered(range(20_000)), hunks)).toBe(numbered(swapped));
});

test.each([
  ["distinct", 20_011],
  ["repeated", 7],
])("a shuffled file of %s lines comes out right", (_, kinds) => {
  const old = numbered(range(20_011).map((n) => n % kinds));
  const next = numbered(range(20_011).map((n) => ((n * 7919) % 20_011) % kinds));
  expect(apply(old, diffTexts(old, next))).toBe(next);
});

test.each([
  ["a comment with its function", "/**\n * b\n */\nb();\n", "/**\n * a\n */\na();\n\n", ""],
  ["a whole block", "if (a) {\n  go();\n}\n", "", "if (b) {\n  go();\n}\n"],
  ["a whole item", "  {\n    b,\n  },\n", "  {\n    a,\n  },\n", ""],
])("an insertion slides to hold %s", (_, old, before, after) => {
  const hunks = diffTexts(`top\n${old}end\n`, `top\n${before}${old}${after}end\n`);
  expect(
    changed(hunks)
      .map(({ text }) => `${text}\n`)
      .join(""),
  ).toBe(before + after);
});

test("many edits to a file with no unique line still give small hunks", () => {
  const values = fc.sample(fc.noBias(fc.nat(20)), { seed, numRuns: 20_000 });
  const [old, next] = [values, values.map((n, at) => (at % 20 ? n : (n + 1) % 21))].map(numbered);
  const hunks = diffTexts(old, next);
  expect(changed(hunks).length).toBeLessThanOrEqual(2100);
  expect(apply(old, hunks)).toBe(next);
});

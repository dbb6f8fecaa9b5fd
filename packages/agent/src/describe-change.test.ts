import fc from "fast-check";
import { expect, test } from "vitest";
import { seed } from "../../../test/seed.ts";
import { describeChange } from "./describe-change.ts";

function addedFile(path, lines) {
  const body = lines.map((line) => `+${line}\n`).join("");
  const patch = `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1,${lines.length} @@\n${body}`;
  return { path, status: "added", added: lines.length, removed: 0, binary: false, patch };
}
const filled = (count, width = 40) => Array(count).fill("x".repeat(width));
const isExcluded = ({ path }) => path.startsWith("secret");

test("a very large patch is an excerpt that says so, and leaves room for the rest", () => {
  const files = [addedFile("big", filled(5000)), addedFile("small", ["last", "y".repeat(9000)])];
  const text = describeChange(files, { isExcluded, budget: 8000 });
  const shown = text.match(/\+\|x/g).length;
  expect(shown).toBeGreaterThan(100);
  expect(text).toContain(`excerpt of a very large diff, without ${5000 - shown} more lines.]`);
  expect(text).toMatch(/\. 1 \+\|last\n\. 2 \+\|y+… \[excerpt of a long line\]$/);
});

test("files that fit are whole, and those that do not are counted", () => {
  const files = Array.from({ length: 2000 }, (_, index) => addedFile(`f${index}`, filled(5)));
  expect(describeChange(files.slice(0, 300), { isExcluded })).not.toMatch(/excerpt|No room/);
  const text = describeChange(files, { isExcluded });
  const left = 2000 - text.match(/^=== /gm).length;
  expect(text).toContain(`[No room for the diffs of ${left} more files.]`);
});

test("the text keeps to its budget, and is the same with or without an excluded file", () => {
  const size = fc.tuple(fc.integer({ min: 1, max: 200 }), fc.integer({ min: 0, max: 700 }));
  const sizes = fc.array(size, { maxLength: 30 });
  fc.assert(
    fc.property(sizes, fc.integer({ min: 2000, max: 60_000 }), (sizes, budget) => {
      const files = sizes.map((size, index) => addedFile(`f${index}`, filled(...size)));
      const text = describeChange(files, { isExcluded, budget });
      expect(text.length).toBeLessThanOrEqual(budget);
      const all = [addedFile("secret", filled(90)), ...files];
      expect(describeChange(all, { isExcluded, budget, detailed: all })).toBe(text);
    }),
    { seed, numRuns: 40 },
  );
});

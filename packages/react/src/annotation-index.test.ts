import fc from "fast-check";
import { expect, test } from "vitest";
import { seed } from "../../../test/seed.ts";
import { indexAnnotations } from "./annotation-index.ts";

const line = fc.integer({ min: 1, max: 30 });
const range = fc
  .tuple(fc.constantFrom("old", "new"), line, fc.nat(6))
  .map(([side, start, length]) => ({ side, start, end: start + length }));

test("the index agrees with a scan of every annotation", () => {
  const agrees = fc.property(fc.array(range), line, line, (ranges, oldLine, newLine) => {
    const index = indexAnnotations(ranges);
    const at = { old: oldLine, new: newLine };
    for (const side of ["old", "new"] as const) {
      const covered = ranges.some(
        (r) => r.side === side && r.start <= at[side] && at[side] <= r.end,
      );
      expect(index.covered(side, at[side])).toBe(covered ? at[side] : undefined);
    }
    expect(index.endingOn({ kind: "context", text: "", oldLine, newLine })).toEqual(
      ranges.map((r, index) => ({ ...r, index })).filter((r) => r.end === at[r.side]),
    );
  });
  fc.assert(agrees, { seed, numRuns: 500 });
});

import { type Surroundings, surrounds } from "@plandiff/diff";
import type { Block } from "@plandiff/plan";
import { copyFiles, exactLines } from "./code/text-file.ts";
import type { Comparison } from "./compare-plan.ts";
import { groupByFile } from "./match/change.ts";
import { swapSides } from "./match/swap-sides.ts";
import type { Step } from "./match/trace.ts";

/**
 * Finds the file around each diff: as it is just before a pending diff, with the diffs above it
 * applied, or just after an applied one, with the diffs below it undone. A conflict has none.
 */
export function locateDiffs({ steps, before }: Comparison): Map<Block, Surroundings> {
  const stepOf = new Map(steps.map((step) => [step.change, step]));
  const found = new Map<Block, Surroundings>();
  for (const group of groupByFile([...stepOf.keys()])) {
    const own = group.map((change) => stepOf.get(change) as Step);
    const paths = new Set(group.flatMap((change) => Object.values(change.paths)));
    for (const side of ["old", "new"] as const) {
      const files = copyFiles(new Map([...before].filter(([path]) => paths.has(path))));
      for (const { change, match } of side === "old" ? own : own.toReversed()) {
        if (match?.side !== side || match.places.length !== change.hunks.length) continue;
        const file = files.get(change.paths[side] ?? "");
        const starts = match.places.map(
          ({ at }, index) => at - (change.hunks[index]?.skipped ?? 0),
        );
        const around = file && { side, lines: exactLines(file), starts };
        if (around && starts.length > 0 && surrounds(around, change.block.diff)) {
          found.set(change.block, around);
        }
        swapSides(change, files, match);
      }
    }
  }
  return found;
}

import { type Surroundings, surrounds } from "@plandiff/diff";
import type { Block } from "@plandiff/plan";
import type { Outcome } from "./apply-plan.ts";
import { exactLines } from "./files/text-file.ts";
import { transitionsOf } from "./weave/weave.ts";

/**
 * Finds the file around each diff: as it is just before a pending diff, with the diffs above it
 * applied, or just after an applied one, with the diffs below it undone. A conflict has none.
 */
export function locateDiffs({ weaves }: Outcome): Map<Block, Surroundings> {
  const found = new Map<Block, Surroundings>();
  for (const weave of weaves()) {
    for (const [{ change, match }, files] of transitionsOf(weave)) {
      const file = match && files[match.side].file;
      if (!file || match.places.length === 0) continue;
      const starts = match.places.map(({ at }, index) => at - (change.hunks[index]?.skipped ?? 0));
      const around = { side: match.side, lines: exactLines(file), starts };
      if (surrounds(around, change.block.diff)) found.set(change.block, around);
    }
  }
  return found;
}

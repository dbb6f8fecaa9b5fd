import type { ReadEntry } from "@plandiff/core";
import type { Plan } from "@plandiff/plan";
import { createOverlay } from "../code/overlay.ts";
import type { BlockResult, Comparison } from "../compare-plan.ts";

/** A version of the code with some plans applied to it. */
export interface Planned<Result> {
  read: ReadEntry;
  /** The paths that the plans change. */
  touched: string[];
  /** Each plan's comparison with the code as the plans before it leave it, in the order given. */
  comparisons: Result[];
}

/**
 * Applies the pending diffs of some plans. One plan may build on another, so each waits for as long as
 * others fit better. One that removes what another adds looks applied until that other one is.
 */
export async function applyPlans<Result extends Comparison>(
  plans: readonly Plan[],
  base: ReadEntry,
  compare: (plan: Plan, read: ReadEntry) => Promise<Result>,
): Promise<Planned<Result>> {
  const { read, replace, touched } = createOverlay(base);

  const comparisons: Result[] = [];
  let waiting = [...plans.entries()];
  for (let tolerated = plans.length === 1 ? misfits.conflict : misfits.none; waiting.length > 0; ) {
    const left: typeof waiting = [];
    for (const [index, plan] of waiting) {
      const comparison = await compare(plan, read);
      if (misfitOf(comparison) > tolerated) {
        left.push([index, plan]);
        continue;
      }
      comparisons[index] = comparison;
      replace(comparison.before, comparison.after);
    }
    tolerated = left.length === waiting.length ? tolerated + 1 : misfits.none;
    waiting = left;
  }
  return { read, touched: touched(), comparisons };
}

/** How badly a plan fits the code, from the least to the most. */
const misfits = { none: 0, alreadyApplied: 1, conflict: 2 };

function misfitOf({ results }: Comparison): number {
  const has = (wanted: BlockResult["state"]): boolean =>
    results.some(({ block, state }) => block.type === "diff" && state === wanted);
  if (has("conflict")) return misfits.conflict;
  return has("applied") ? misfits.alreadyApplied : misfits.none;
}

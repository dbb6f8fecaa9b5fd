import type { Tree } from "@plandiff/core";
import type { Plan } from "@plandiff/plan";
import { diffsIn, isPending, type Outcome } from "@plandiff/verify";

/** A version of the code with some plans applied to it. */
export interface Planned<Result> {
  tree: Tree;
  /** Each plan's outcome with the code as the plans before it leave it, in the order given. */
  outcomes: Result[];
}

/**
 * Applies the pending diffs of some plans. One plan may build on another, so each waits for as long as
 * others fit better. One that removes what another adds looks applied until that other one is.
 */
export async function applyPlans<Result extends Outcome>(
  plans: readonly Plan[],
  base: Tree,
  compare: (plan: Plan, tree: Tree) => Promise<Result>,
): Promise<Planned<Result>> {
  let tree = base;
  const outcomes: Result[] = [];
  let waiting = [...plans.entries()];
  for (let tolerated = plans.length === 1 ? misfits.conflict : misfits.none; waiting.length > 0; ) {
    const left: typeof waiting = [];
    for (const [index, plan] of waiting) {
      const outcome = await compare(plan, tree);
      if (misfitOf(outcome) > tolerated) {
        left.push([index, plan]);
        continue;
      }
      outcomes[index] = outcome;
      tree = outcome.tree();
    }
    tolerated = left.length === waiting.length ? tolerated + 1 : misfits.none;
    waiting = left;
  }
  return { tree, outcomes };
}

/** How badly a plan fits the code, from the least to the most. */
const misfits = { none: 0, alreadyApplied: 1, conflict: 2 };

function misfitOf(outcome: Outcome): number {
  if (diffsIn(outcome, "conflict").length > 0) return misfits.conflict;
  return isPending(outcome) ? misfits.none : misfits.alreadyApplied;
}

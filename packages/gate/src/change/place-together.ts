import { quote, type Tree } from "@plandiff/core";
import type { Outcome, Step } from "@plandiff/verify";
import {
  type Apply,
  isSound,
  makeIn,
  type Placement,
  placeOutcome,
  withDiffs,
} from "../origin/place-plan.ts";
import type { TracedPlan } from "../origin/trace-plan.ts";
import type { Versions } from "./versions.ts";

/** Some plans on the base of a change. */
export interface PlacedTogether<Result extends Outcome> {
  /** In the order given. */
  placements: Placement<Result>[];
  /** The same, in an order in which they can be carried out. */
  order: Placement<Result>[];
}

/**
 * Places plans on the base. One that does not fit there may build on the others, and waits for as
 * long as others fit better. One that removes what another adds looks applied until that one is made.
 */
export async function placeTogether<Result extends Outcome>(
  plans: readonly TracedPlan[],
  { git, base, baseName, current }: Versions,
  apply: Apply<Result>,
): Promise<PlacedTogether<Result>> {
  const place = async (traced: TracedPlan, tree: Tree): Promise<Placement<Result>> => {
    const { plan, origin } = traced;
    // The origin's own tree has only the files that the diffs name, and a snippet may quote others.
    const from = origin ? await git.commit(origin.commit) : tree;
    const where = ` at ${quote(!origin || from === base ? baseName : origin.commit.slice(0, 7))}`;
    const outcome = await apply(plan, from, {
      isBase: origin?.isBase ?? true,
      where,
      alsoQuotable: current,
    });
    const own =
      from === tree && traced.landed.size === 0 ? { ...traced, origin: undefined } : traced;
    return placeOutcome(outcome, own, tree, { renamesSince: base.renamesSince });
  };

  const placements: Placement<Result>[] = [];
  const order: Placement<Result>[] = [];
  let tree: Tree = base;
  let waiting = [...plans.entries()];
  for (let tolerated = plans.length === 1 ? misfits.conflict : misfits.none; waiting.length > 0; ) {
    const left: typeof waiting = [];
    for (const [index, traced] of waiting) {
      let placement = await place(traced, base);
      if (misfitOf(placement, traced) > misfits.none && tree !== base) {
        const onOthers = await place(traced, tree);
        if (misfitOf(onOthers, traced) < misfitOf(placement, traced)) placement = onOthers;
      }
      if (misfitOf(placement, traced) > tolerated) {
        left.push([index, traced]);
        continue;
      }
      placements[index] = placement;
      if (order.push(placement) < plans.length)
        tree = (await makeIn(tree, placement, placement.pending)).tree;
    }
    tolerated = left.length === waiting.length ? tolerated + 1 : misfits.none;
    waiting = left;
  }
  return { placements, order };
}

/** How badly a plan fits the code, from the least to the most. */
const misfits = { none: 0, alreadyApplied: 1, conflict: 2 };

function misfitOf(placement: Placement, { landed }: TracedPlan): number {
  if (!isSound(placement)) return misfits.conflict;
  return placement.landed.size > landed.size ? misfits.alreadyApplied : misfits.none;
}

/** The base with some of the plans' pending diffs made. `missed` are those that another overwrites. */
export async function makeTogether(
  base: Tree,
  order: readonly Placement[],
  isWanted: (step: Step) => boolean,
): Promise<{ tree: Tree; missed: Set<Step> }> {
  let tree = base;
  const missed = new Set<Step>();
  for (const [index, placement] of order.entries()) {
    const wanted = new Set([...placement.pending].filter(isWanted));
    const made =
      index === 0
        ? { tree: withDiffs(tree, placement, wanted), missed: [] }
        : await makeIn(tree, placement, wanted);
    tree = made.tree;
    for (const step of made.missed) missed.add(step);
  }
  return { tree, missed };
}

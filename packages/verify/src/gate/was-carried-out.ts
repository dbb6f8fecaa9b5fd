import type { ReadEntry } from "@plandiff/core";
import { allBlocks, type Plan } from "@plandiff/plan";
import { namedPaths } from "../code/targets.ts";
import { guardReader } from "../code/tree.ts";
import { type Comparison, comparePlan } from "../compare-plan.ts";
import { searchLimits } from "../rebase/find-base.ts";
import { changedLinesOf } from "./changed-lines.ts";
import type { Base } from "./fit-to-base.ts";
import { readPlanAt } from "./plan-files.ts";

/**
 * Whether a plan that is partly pending was once carried out in full. Later work makes single diffs
 * of an old plan look pending again, as when it deletes a file that the plan created. A plan that is
 * wholly pending, as after a revert, is open again.
 */
export async function wasCarriedOut(
  path: string,
  atBase: Comparison,
  base: Base,
): Promise<boolean> {
  if (isAll(atBase, "pending")) return false;
  const last = await lastWholeState(atBase.plan, base);
  return last?.state === "applied" && hadSameDiffs(path, atBase.plan, last.read);
}

/** The newest earlier commit at which all of a plan's diffs were pending, or all applied. */
export async function lastWholeState(
  plan: Plan,
  base: Base,
): Promise<{ state: "pending" | "applied"; read: ReadEntry } | undefined> {
  const commits = (await base.history()).versionsOf(namedPaths(allBlocks(plan)));
  for (const commit of commits.slice(1, searchLimits.versions)) {
    const read = guardReader(commit.read);
    const then = await comparePlan(plan, read, { expect: "applied" });
    if (isAll(then, "pending")) return { state: "pending", read };
    const isCertain = !then.results.some((result) => "guessed" in result && result.guessed);
    if (isCertain && isAll(then, "applied")) return { state: "applied", read };
  }
  return undefined;
}

function isAll({ results }: Comparison, wanted: "pending" | "applied"): boolean {
  return results.every(
    ({ block, state }) => block.type !== "diff" || state === wanted || state === "skipped",
  );
}

/** A plan that brings back older code looks applied in commits from before it was written. */
async function hadSameDiffs(path: string, plan: Plan, read: ReadEntry): Promise<boolean> {
  const former = await readPlanAt(path, read);
  return !!former && changedLinesOf(allBlocks(former)) === changedLinesOf(allBlocks(plan));
}

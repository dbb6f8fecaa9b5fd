import type { Tree } from "@plandiff/core";
import { allBlocks, type Plan } from "@plandiff/plan";
import { applyPlan, type Outcome } from "@plandiff/verify";
import { changedLinesOf } from "../origin/changed-lines.ts";
import { diffPaths } from "../origin/find-origin.ts";
import type { Base } from "./fit-to-base.ts";
import { readPlanAt } from "./plan-files.ts";

/**
 * Whether a plan that is partly pending was once carried out in full. Later work makes single diffs
 * of an old plan look pending again, as when it deletes a file that the plan created. A plan that is
 * wholly pending, as after a revert, is open again.
 */
export async function wasCarriedOut(path: string, atBase: Outcome, base: Base): Promise<boolean> {
  if (isAll(atBase, "pending")) return false;
  const last = await lastWholeState(atBase.plan, base);
  return last?.state === "applied" && hadSameDiffs(path, atBase.plan, last.read);
}

/** The newest earlier commit at which all of a plan's diffs were pending, or all applied. */
export async function lastWholeState(
  plan: Plan,
  base: Base,
): Promise<{ state: "pending" | "applied"; read: Tree } | undefined> {
  const history = await base.history();
  for (const age of history.changesTo(diffPaths(plan))) {
    const read = history.treeAt(age + 1);
    const then = await applyPlan(plan, read, { expect: "applied" });
    if (isAll(then, "pending")) return { state: "pending", read };
    const isCertain = !then.results.some((result) => "guessed" in result && result.guessed);
    if (isCertain && isAll(then, "applied")) return { state: "applied", read };
  }
  return undefined;
}

function isAll({ results }: Outcome, wanted: "pending" | "applied"): boolean {
  return results.every(
    ({ block, state }) => block.type !== "diff" || state === wanted || state === "skipped",
  );
}

/** A plan that brings back older code looks applied in commits from before it was written. */
async function hadSameDiffs(path: string, plan: Plan, read: Tree): Promise<boolean> {
  const former = await readPlanAt(path, read);
  return !!former && changedLinesOf(allBlocks(former)) === changedLinesOf(allBlocks(plan));
}

import type { Tree } from "@plandiff/core";
import type { Plan } from "@plandiff/plan";
import { type ApplyOptions, applyPlan, type ExpectedState, type Outcome } from "../apply-plan.ts";
import { type EntryResult, withListedFiles } from "../listed-files.ts";
import { isPending } from "../summary.ts";
import { revertSeries } from "./revert-series.ts";
import { skipAfterConflict } from "./skip-blocks.ts";

type Apply<Result> = (plan: Plan, tree: Tree, options: ApplyOptions) => Promise<Result>;

/** Applies plans that build on each other. The code may be at any of them, unless `expect` says which. */
export async function applySeries<Result extends Outcome>(
  plans: readonly Plan[],
  code: Tree,
  expect: ExpectedState | undefined,
  apply: Apply<Result>,
): Promise<Result[]> {
  const done = expect ? (expect === "applied" ? plans.length : 0) : await countApplied(plans, code);
  return [
    ...(await revertSeries(plans.slice(0, done), code, (plan, tree) =>
      apply(plan, tree, { expect: "applied" }),
    )),
    ...(await applyInTurn(plans.slice(done), code, apply)),
  ];
}

async function applyInTurn<Result extends Outcome>(
  plans: readonly Plan[],
  code: Tree,
  apply: Apply<Result>,
): Promise<Result[]> {
  const lostPaths = new Set<string>();
  const outcomes: Result[] = [];
  let tree = code;
  for (const plan of plans) {
    const outcome = await apply(plan, tree, { expect: "pending" });
    tree = await withListedFiles(outcome.tree(), plan, "applied");
    outcomes.push(skipAfterConflict(outcome, lostPaths));
  }
  return outcomes;
}

/** The first plan from which all are pending. If there is none, the code is taken for the last one's. */
async function countApplied(plans: readonly Plan[], code: Tree): Promise<number> {
  for (const [index, plan] of plans.entries()) {
    if (!isAllToDo(await applyPlan(plan, code))) continue;
    if ((await applyInTurn(plans.slice(index), code, applyPlan)).every(isAllToDo)) return index;
  }
  return plans.length;
}

function isAllToDo(outcome: Outcome): boolean {
  const isOpen = ({ state }: EntryResult): boolean => state === "pending" || state === "skipped";
  return isPending(outcome) && outcome.entries.every(isOpen);
}

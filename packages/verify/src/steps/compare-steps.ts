import type { ReadEntry } from "@plandiff/core";
import type { Plan } from "@plandiff/plan";
import { createOverlay } from "../code/overlay.ts";
import {
  type CompareOptions,
  type Comparison,
  comparePlan,
  type ExpectedState,
} from "../compare-plan.ts";
import { diffsIn } from "../gate/fit-to-base.ts";
import { skipAfterConflict } from "./skip-blocks.ts";
import { undoSteps } from "./undo-steps.ts";

type Compare<Result> = (plan: Plan, read: ReadEntry, options: CompareOptions) => Promise<Result>;

/** Compares plans that build on each other. The code may be at any step, unless `expect` says which. */
export async function compareSteps<Result extends Comparison>(
  plans: readonly Plan[],
  code: ReadEntry,
  expect: ExpectedState | undefined,
  compare: Compare<Result>,
): Promise<Result[]> {
  const done = expect ? (expect === "applied" ? plans.length : 0) : await countApplied(plans, code);
  return [
    ...(await undoSteps(plans.slice(0, done), code, (plan, read) =>
      compare(plan, read, { expect: "applied" }),
    )),
    ...(await applySteps(plans.slice(done), code, compare)),
  ];
}

async function applySteps<Result extends Comparison>(
  plans: readonly Plan[],
  code: ReadEntry,
  compare: Compare<Result>,
): Promise<Result[]> {
  const overlay = createOverlay(code);
  const lostPaths = new Set<string>();
  const results: Result[] = [];
  for (const plan of plans) {
    const comparison = await compare(plan, overlay.read, { expect: "pending" });
    overlay.replace(comparison.before, comparison.after);
    results.push(skipAfterConflict(comparison, lostPaths));
  }
  return results;
}

/** The first step from which all are pending. If there is none, the code is taken for the last step's. */
async function countApplied(plans: readonly Plan[], code: ReadEntry): Promise<number> {
  const isPending = (comparison: Comparison): boolean =>
    diffsIn(comparison, "conflict").length + diffsIn(comparison, "applied").length === 0;
  for (const [index, plan] of plans.entries()) {
    if (!isPending(await comparePlan(plan, code))) continue;
    if ((await applySteps(plans.slice(index), code, comparePlan)).every(isPending)) return index;
  }
  return plans.length;
}

import type { History } from "@plandiff/capture";
import { hasErrors, quote, type ReadEntry } from "@plandiff/core";
import type { Plan } from "@plandiff/plan";
import { UsageError } from "@plandiff/system";
import { type BlockResult, type Comparison, comparePlan } from "../compare-plan.ts";
import { findPlanBase } from "../rebase/find-base.ts";
import { rebasePlan } from "../rebase/rebase-plan.ts";
import { compareAndFix } from "../repair/compare-and-fix.ts";

/** The base of a change, with its history, which is opened only if a plan is stale. */
export interface Base {
  name: string;
  read: ReadEntry;
  history(): Promise<History>;
}

/** The diffs of a comparison that are in some state. */
export function diffsIn({ results }: Comparison, wanted: BlockResult["state"]): BlockResult[] {
  return results.filter(({ block, state }) => block.type === "diff" && state === wanted);
}

/** A plan beside the base. One that was merged with errors is repaired as `verify --fix` would. */
export function compareWithBase(plan: Plan, base: Base): Promise<Comparison> {
  const options = { isBase: true };
  return hasErrors(plan.problems)
    ? compareAndFix(plan, base.read, options, true)
    : comparePlan(plan, base.read, options);
}

/**
 * Rebases a plan that is in conflict with the base, if that can be done. It gives nothing where the
 * clone is too shallow to tell.
 */
export async function rebaseOntoBase(
  comparison: Comparison,
  base: Base,
): Promise<Comparison | undefined> {
  if (diffsIn(comparison, "conflict").length === 0) return comparison;
  const { plan } = comparison;
  const former = await findPlanBase(plan, await base.history());
  if (former.type !== "found") return former.type === "shallow" ? undefined : comparison;
  const sides = { from: former.read, onto: base.read, renames: former.renames };
  const rebased = await rebasePlan(plan, sides);
  return rebased.type === "rebased" ? compareWithBase(rebased.plan, base) : comparison;
}

/** The error for a plan that might be open, and that the change might touch. */
export function tooShallow(path: string, base: Base): UsageError {
  return new UsageError(
    `cannot tell whether ${path} is still open: it does not fit ${quote(base.name)}, and this clone is too shallow to rebase it. Run \`git fetch --unshallow\`, or give actions/checkout \`fetch-depth: 0\`. If the plan is done, give it \`status: completed\` on the base branch.`,
  );
}

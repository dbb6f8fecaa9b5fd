import { hasErrors, quote, type Tree } from "@plandiff/core";
import type { Plan } from "@plandiff/plan";
import type { History } from "@plandiff/repo";
import { rebasePlan, verifyAndFix } from "@plandiff/rewrite";
import { UsageError } from "@plandiff/system";
import { applyPlan, diffsIn, type Outcome } from "@plandiff/verify";
import { findOrigin } from "../origin/find-origin.ts";

/** The base of a change, with its history, which is opened only if a plan is stale. */
export interface Base {
  name: string;
  read: Tree;
  history(): Promise<History>;
  renamesSince(commit: string): Promise<ReadonlyMap<string, string>>;
}

/** A plan beside the base. One that was merged with errors is repaired as `verify --fix` would. */
export function compareWithBase(plan: Plan, base: Base): Promise<Outcome> {
  const options = { isBase: true };
  return hasErrors(plan.problems)
    ? verifyAndFix(plan, base.read, options, true)
    : applyPlan(plan, base.read, options);
}

/**
 * Rebases a plan that is in conflict with the base, if that can be done. It gives nothing where the
 * clone is too shallow to tell.
 */
export async function rebaseOntoBase(outcome: Outcome, base: Base): Promise<Outcome | undefined> {
  if (diffsIn(outcome, "conflict").length === 0) return outcome;
  const { plan } = outcome;
  const history = await base.history();
  const origin = await findOrigin(plan, history);
  if (!origin) return history.isCutShort ? undefined : outcome;
  const sides = {
    from: origin.tree,
    onto: base.read,
    renames: () => base.renamesSince(origin.commit),
  };
  const rebased = await rebasePlan(plan, sides);
  return rebased.type === "rebased" ? compareWithBase(rebased.plan, base) : outcome;
}

/** The error for a plan that might be open, and that the change might touch. */
export function tooShallow(path: string, base: Base): UsageError {
  return new UsageError(
    `cannot tell whether ${path} is still open: it does not fit ${quote(base.name)}, and this clone is too shallow to rebase it. Run \`git fetch --unshallow\`, or give actions/checkout \`fetch-depth: 0\`. If the plan is done, give it \`status: completed\` on the base branch.`,
  );
}

import { CaptureError, type History } from "@plandiff/capture";
import type { ReadEntry } from "@plandiff/core";
import type { Plan } from "@plandiff/plan";
import { type CodeOptions, withCode } from "../code/open-code.ts";
import { comparePlan } from "../compare-plan.ts";
import { compareRevisions, type RevisionDifference } from "../compare-revisions.ts";
import { hasSameFences } from "../gate/changed-lines.ts";
import { compareWithBase, diffsIn, rebaseOntoBase } from "../gate/fit-to-base.ts";
import { findPlanBase, withHistory } from "../rebase/find-base.ts";

/** A revision that was reviewed, beside the current one. */
export interface ReviewedRevision {
  /** The reviewed plan. It is rebased, if the current one has been. */
  plan: Plan;
  difference: RevisionDifference;
}

/**
 * Compares what a plan does now with what it did when it was reviewed. Both are applied to the code
 * that `options` names, or if the plan is not pending there, to the newest commit where it was.
 */
export function compareWithReviewed(
  reviewed: Plan,
  current: Plan,
  options: CodeOptions,
): Promise<ReviewedRevision> {
  if (hasSameFences(reviewed, current)) {
    return Promise.resolve({
      plan: current,
      difference: { files: [], hasUnappliedChanges: false },
    });
  }
  return withCode([reviewed, current], options, async (code) => {
    const compare = async (plan: Plan, base: ReadEntry): Promise<ReviewedRevision> => ({
      plan,
      difference: await compareRevisions(plan, current, base),
    });
    if ((await isPending(current, code)) && (await isPending(reviewed, code)))
      return compare(reviewed, code);

    const inHistory = async (history: History): Promise<ReviewedRevision> => {
      const past = (await isPending(current, code))
        ? undefined
        : await findPlanBase(current, history);
      const read = past?.type === "found" ? past.read : code;
      const base = { name: "HEAD", read, history: async () => history };
      const rebased = await rebaseOntoBase(await compareWithBase(reviewed, base), base);
      return compare(rebased?.plan ?? reviewed, read);
    };
    return withHistory(options, inHistory).catch((error: unknown) => {
      // A plain folder has no history.
      if (!(error instanceof CaptureError)) throw error;
      return compare(reviewed, code);
    });
  });
}

async function isPending(plan: Plan, read: ReadEntry): Promise<boolean> {
  const comparison = await comparePlan(plan, read, { isBase: true });
  return diffsIn(comparison, "conflict").length + diffsIn(comparison, "applied").length === 0;
}

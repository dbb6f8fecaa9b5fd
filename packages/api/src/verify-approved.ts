import { resolve } from "node:path";
import { hasErrors, type Problem, problemAtStart, reviewFileOf } from "@plandiff/core";
import { differenceAsDiff, differs, type UnplannedChange } from "@plandiff/gate";
import { type Plan, rereadPlan } from "@plandiff/plan";
import { UsageError } from "@plandiff/system";
import { compareWithReviewed } from "./compare-with-reviewed.ts";
import type { CodeOptions, PlanFile } from "./open-code.ts";

interface Approval {
  plan: Plan;
  refusal?: { problem: Problem; diff: string };
}

/**
 * Puts each plan's approved text in its place, and gives an error for each that has none or that now
 * does something else. Rejects if a review file cannot be read.
 */
export async function withApprovedTexts(
  given: readonly PlanFile[],
  options: CodeOptions,
): Promise<{ files: PlanFile[]; refusals: UnplannedChange[] }> {
  const files: PlanFile[] = [];
  const refusals: UnplannedChange[] = [];
  for (const { path, plan } of given) {
    if (path === undefined)
      throw new UsageError("an approval is kept beside its plan, so name the plan's file");
    const approval = await findApproval(path, plan, options);
    files.push({ path, plan: approval.plan });
    if (approval.refusal) refusals.push({ file: resolve(path), ...approval.refusal });
  }
  return { files, refusals };
}

async function findApproval(path: string, plan: Plan, options: CodeOptions): Promise<Approval> {
  const { readReview, reviewedText } = await import("@plandiff/comments");
  const last = (await readReview(reviewFileOf(path))).verdicts.at(-1);
  const hint = "A reviewer approves it in `plandiff review`.";
  if (last?.verdict !== "approved") {
    const found = last ? "a plan whose latest verdict requests changes" : "a plan with no verdict";
    const problem = problemAtStart({
      rule: "not-approved",
      message: `Found ${found}, expected an approval`,
      hint,
    });
    return { plan, refusal: { problem, diff: "" } };
  }
  // A plan with errors does nothing that could be compared, and fails by itself.
  if (hasErrors(plan.problems)) return { plan };
  const approved = await compareWithReviewed(
    await rereadPlan(plan, reviewedText(last)),
    plan,
    options,
  );
  if (!differs(approved.difference)) return { plan: approved.plan };
  const problem = problemAtStart({
    rule: "amended-plan",
    message:
      "Found diffs that do something other than the approved ones, expected the plan as it was approved",
    hint: "Undo that, or have the new text approved in `plandiff review`.",
  });
  return { plan: approved.plan, refusal: { problem, diff: differenceAsDiff(approved.difference) } };
}

import { hasErrors } from "@plandiff/core";
import { intentOf, type Plan, readPlan, rereadPlan } from "@plandiff/plan";
import { isOnText, type ReviewFile, reviewedText } from "./review-file.ts";
import { latestVerdicts, type Outcome, outcomeOf, type Standing } from "./standing.ts";

/** A reviewer's latest verdict on a plan. It is current if its text has the plan's intent. */
export interface StandingVerdict extends Standing {
  /** The text that it was given for. */
  plan: Plan;
}

/** Whether a plan is approved, and by which verdicts. */
export type Approval = Outcome<StandingVerdict>;

/**
 * Decides whether a plan is approved. A plan that names no file to change has no intent to compare,
 * and one with errors may have more than could be read. For those, the text must be the same.
 */
export async function approvalOf(review: ReviewFile, plan: Plan): Promise<Approval> {
  const intent = hasErrors(plan.problems) ? "" : intentOf(plan);
  const standing = latestVerdicts(review.verdicts).map(async (latest) => {
    if (isOnText(latest.verdict, plan.source)) return { ...latest, plan, isCurrent: true };
    const reviewed = await readReviewed(reviewedText(latest.verdict), plan);
    return { ...latest, plan: reviewed, isCurrent: intent !== "" && intentOf(reviewed) === intent };
  });
  return outcomeOf(await Promise.all(standing));
}

/**
 * The same for a change, which has no plan. A verdict is current if it is on this very patch. None is
 * on an empty one, which every commit leaves behind.
 */
export function approvalOfChange(review: ReviewFile, patch: string): Outcome {
  return outcomeOf(
    latestVerdicts(review.verdicts).map((latest) => ({
      ...latest,
      isCurrent: patch !== "" && isOnText(latest.verdict, patch),
    })),
  );
}

/** The plan may have been converted since. As in a `.md` file, components make the text MDX. */
async function readReviewed(text: string, present: Plan): Promise<Plan> {
  const plan = await readPlan(text, { path: "reviewed.md" });
  return hasErrors(plan.problems) && plan.format !== present.format
    ? rereadPlan(present, text)
    : plan;
}

import {
  type Feedback,
  feedbackOf,
  formatFeedback,
  planSubject,
  readReview,
} from "@plandiff/comments";
import { reviewFileOf } from "@plandiff/core";
import { intentOf, readPlan } from "@plandiff/plan";
import { headCommit } from "@plandiff/repo";
import type { HookEvent } from "../event.ts";
import { commandFor, projectOf } from "../project.ts";
import { keptPlanPath, toKeptText } from "./kept-plan.ts";

/** The approval of this plan and how to prove its implementation, if a review approved it. */
export async function describeApproval(
  presented: string,
  event: HookEvent,
): Promise<string | undefined> {
  const [path, text] = [keptPlanPath(event), toKeptText(presented)];
  const review = await readReview(reviewFileOf(path));
  const plan = await readPlan(text, { path });
  const found = await feedbackOf(review, { plan, text: () => text, subject: planSubject(plan) });
  if (!found.isApproved) return undefined;
  const feedback = formatFeedback(found, path);
  if (intentOf(plan) === "") return feedback;
  // Without a base, code that the plan does not show would pass.
  const base = await headCommit(projectOf(event));
  const since = base ? ["--since", base] : [];
  const verify = commandFor("verify", "--approved", "--expect", "applied", ...since, path);
  return `${feedback}\nOnce you have implemented the plan, run ${verify}. If it fails because the code strayed, correct the code. If the work had to differ, keep it, and present the updated plan for approval.`;
}

/** Whether a reviewer has said more than the verdict itself. */
export function hasRemarks({ verdicts, threads }: Feedback): boolean {
  return (
    verdicts.some(({ isCurrent, comment }) => isCurrent && comment.trim() !== "") ||
    threads.some(({ resolved }) => !resolved)
  );
}

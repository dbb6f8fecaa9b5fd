import {
  type Feedback,
  feedbackOf,
  formatFeedback,
  planSubject,
  readReview,
  verdictFor,
} from "@plandiff/comments";
import { reviewFileOf } from "@plandiff/core";
import { readPlan } from "@plandiff/plan";
import type { HookEvent } from "../event.ts";
import { commandFor } from "../project.ts";
import { keptPlanPath, toKeptText } from "./kept-plan.ts";

/** The approval of this very text and how to prove its implementation, if a review approved it. */
export async function describeApproval(
  presented: string,
  event: HookEvent,
): Promise<string | undefined> {
  const [path, text] = [keptPlanPath(event), toKeptText(presented)];
  const review = await readReview(reviewFileOf(path));
  const verdict = verdictFor(review, text);
  if (verdict?.verdict !== "approved") return undefined;
  const plan = await readPlan(text, { path });
  const feedback = formatFeedback(
    feedbackOf(review, { text: () => text, subject: planSubject(plan) }),
    path,
  );
  if (!plan.blocks.some(({ type, file }) => type === "diff" && file)) return feedback;
  const verify = commandFor("verify", "--approved", "--expect", "applied", path);
  return `${feedback}\nOnce you have implemented the plan, run ${verify}. If it fails, change the code.`;
}

/** Whether a reviewer has said more than the verdict itself. */
export function hasRemarks({ verdict, threads }: Feedback): boolean {
  return Boolean(verdict?.comment.trim()) || threads.some(({ resolved }) => !resolved);
}

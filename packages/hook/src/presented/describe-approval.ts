import { type Feedback, feedbackOnPlan, formatFeedback, readReview } from "@plandiff/comments";
import { reviewFileOf } from "@plandiff/core";
import { intentOf, type Plan, readPlan } from "@plandiff/plan";
import { headCommit } from "@plandiff/repo";
import { commandFor } from "../shell.ts";
import { type Session, toKeptText } from "./kept-plan.ts";

/** The approval of this plan and how to prove its implementation, if a review approved it. */
export async function describeApproval(
  presented: string,
  { path, repo }: Session,
): Promise<string | undefined> {
  const text = toKeptText(presented);
  const review = await readReview(reviewFileOf(path));
  const plan = await readPlan(text, { path });
  const found = await feedbackOnPlan(review, plan);
  if (!found.isApproved) return undefined;
  // One session may present two plans that list the same files, which only their prose tells apart.
  if (!hasDiff(plan) && !found.verdicts.some(({ isSameText }) => isSameText)) return undefined;
  const feedback = formatFeedback(found, path);
  if (intentOf(plan) === "") return feedback;
  // Without a base, code that the plan does not show would pass.
  const base = await headCommit(repo);
  const since = base ? ["--since", base] : [];
  const verify = commandFor(
    "verify",
    "--approved",
    "--expect",
    "applied",
    ...since,
    "--repo",
    repo,
    path,
  );
  return `${feedback}\nOnce you have implemented the plan, run ${verify}. If it fails because the code strayed, correct the code. If the work had to differ, keep it, and present the updated plan for approval.`;
}

/** Whether a plan shows a change of a file, and does not only list it. */
export function hasDiff({ blocks }: Plan): boolean {
  return blocks.some(({ type, file }) => type === "diff" && file);
}

/** Whether a reviewer has said more than the verdict itself. */
export function hasRemarks({ verdicts, threads }: Feedback): boolean {
  return (
    verdicts.some(({ isCurrent, comment }) => isCurrent && comment.trim() !== "") ||
    threads.some(({ resolved }) => !resolved)
  );
}

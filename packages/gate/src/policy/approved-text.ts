import { reviewFileOf, type Tree } from "@plandiff/core";
import { type Plan, rereadPlan } from "@plandiff/plan";

/** The text of the latest approval in a plan's review file. Rejects if that file is broken. */
export async function approvedText(
  { path, plan }: { path: string; plan: Plan },
  read: Tree,
): Promise<Plan | undefined> {
  const file = reviewFileOf(path);
  const entry = await read.read(file);
  if (!("bytes" in entry)) return undefined;
  const { decodeReview, reviewedText } = await import("@plandiff/comments");
  const approval = decodeReview(entry.bytes, file).verdicts.findLast(
    ({ verdict }) => verdict === "approved",
  );
  return approval && rereadPlan(plan, reviewedText(approval));
}

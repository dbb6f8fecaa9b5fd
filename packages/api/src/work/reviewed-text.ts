import { reviewFileOf } from "@plandiff/core";
import { judgeReview, namesIn, type PlanText } from "@plandiff/gate";
import { type Plan, readPlan } from "@plandiff/plan";
import type { GitRepo, GitTree } from "@plandiff/repo";
import { decodeText } from "@plandiff/system";
import type { PlanFile } from "../open-code.ts";

/** The text of a plan that its work is compared with, and who vouches for it. */
export interface ReviewedText extends Pick<PlanText, "plan" | "approvedAt"> {
  /** It has an approval, or it has no verdict and is on the base, or neither. */
  standing: "approved" | "merged" | "unapproved";
  approvers: string[];
  /** The reviewers whose requests for changes still hold. */
  requesters: string[];
}

/** Picks the approved text. A plan with no verdict rests on its text on the base, as in the gate. */
export async function reviewedTextOf(
  { path, plan }: Required<PlanFile>,
  git: GitRepo,
  base: GitTree,
): Promise<ReviewedText> {
  const { parseReview, readReview } = await import("@plandiff/comments");
  const name = namesIn(git.root, path).at(-1) ?? "";
  const onBase = async (file: string): Promise<string | undefined> => {
    const entry = base.listing.has(file) ? await base.read(file) : undefined;
    const decoded = entry?.type === "file" ? decodeText(entry.bytes) : undefined;
    return decoded && "text" in decoded ? decoded.text : undefined;
  };

  // Verdicts on the base count even if the work deletes them.
  const review = await readReview(reviewFileOf(path));
  const former = parseReview((await onBase(reviewFileOf(name))) ?? "");
  const known = new Set(review.verdicts.map(({ id }) => id));
  if ("review" in former)
    review.verdicts.push(...former.review.verdicts.filter(({ id }) => !known.has(id)));

  const { state, verdicts, approved } = await judgeReview(review, plan);
  const requesters = verdicts.flatMap(({ verdict, author, dismissedBy }) =>
    verdict === "approved" || dismissedBy ? [] : author,
  );
  if (approved) {
    const approvals = verdicts.filter(({ verdict }) => verdict === "approved");
    const current = approvals.filter(({ isCurrent }) => isCurrent);
    const approvers = (current.length > 0 ? current : approvals.slice(-1)).map(
      ({ author }) => author,
    );
    return { ...approved, standing: "approved", approvers, requesters };
  }
  const merged = state === "none" ? await onBase(name) : undefined;
  const text: Plan = merged === undefined ? plan : await readPlan(merged, { path });
  const standing = merged === undefined ? "unapproved" : "merged";
  return { plan: text, standing, approvers: [], requesters };
}

import type { Plan } from "@plandiff/plan";
import { approvalOf, approvalOfChange } from "./approval.ts";
import { isOnText, type ReviewFile, type Verdict } from "./review-file.ts";
import { isBlocking, latestVerdicts, type Standing } from "./standing.ts";

/** A standing verdict without its text. What depends on the present text is absent without it. */
export type VerdictSummary = Pick<
  Verdict,
  "id" | "verdict" | "author" | "time" | "base" | "comment"
> & {
  /**
   * Whether it answers the text as it is now. An approval does while the intent is the same. A
   * request for changes does until any edit, since it may be about the prose.
   */
  isCurrent?: boolean;
  /** Whether it was given for this very text. */
  isSameText?: boolean;
  dismissedBy?: string;
};

/** Where a review stands. */
export interface VerdictsSummary {
  /** Absent if what was reviewed is not at hand. */
  isApproved?: boolean;
  /** The verdict that decides: a request for changes that still holds, or else the best approval. */
  verdict?: VerdictSummary;
  /** Each reviewer's latest verdict, oldest first. */
  verdicts: VerdictSummary[];
}

/** A plan or a change as it is now. A change's text is its patch. */
export interface Present {
  text(): string;
  plan?: Plan;
}

/** Sums up the standing verdicts on what is at hand, if anything is. */
export async function summarizeVerdicts(
  review: ReviewFile,
  now?: Present,
): Promise<VerdictsSummary> {
  if (!now) return withDeciding(latestVerdicts(review.verdicts).map(summaryOf));
  const { isApproved, standing } = now.plan
    ? await approvalOf(review, now.plan)
    : approvalOfChange(review, now.text());
  const verdicts = standing.map((each) => {
    const isSameText = isOnText(each.verdict, now.text());
    const isCurrent = each.verdict.verdict === "approved" ? each.isCurrent : isSameText;
    return { ...summaryOf(each), isCurrent, isSameText };
  });
  return { isApproved, ...withDeciding(verdicts) };
}

function summaryOf(standing: Omit<Standing, "isCurrent">): VerdictSummary {
  const { id, verdict, author, time, base, comment } = standing.verdict;
  return { id, verdict, author, time, base, comment, dismissedBy: standing.dismissedBy };
}

function withDeciding(verdicts: VerdictSummary[]): VerdictsSummary {
  const requests = verdicts.filter(({ verdict, dismissedBy }) => isBlocking(verdict, dismissedBy));
  const candidates =
    requests.length > 0 ? requests : verdicts.filter(({ verdict }) => verdict === "approved");
  const verdict = candidates.findLast(({ isCurrent }) => isCurrent) ?? candidates.at(-1);
  return { verdict, verdicts };
}

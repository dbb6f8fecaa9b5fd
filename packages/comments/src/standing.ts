import { unreplaced } from "./replacing.ts";
import type { Verdict } from "./review-file.ts";

/** A reviewer's latest verdict. */
export interface Standing {
  verdict: Verdict;
  /** Whether it was given for what is at hand now. */
  isCurrent: boolean;
  /** For a request for changes, the reviewer who approved over it and dismissed it. */
  dismissedBy?: string;
}

/** What the standing verdicts come to. */
export interface Outcome<Entry extends Standing = Standing> {
  /** A standing verdict approves what is at hand, and none requests changes. */
  isApproved: boolean;
  /** One for each reviewer, oldest first. */
  standing: Entry[];
  /** The latest standing approval of what is at hand, even if a request blocks it. */
  approving?: Entry;
}

/** Each reviewer's latest verdict, oldest first. The order of `verdicts` plays no part. */
export function latestVerdicts(verdicts: readonly Verdict[]): Omit<Standing, "isCurrent">[] {
  const inOrder = verdicts.toSorted(byTime);
  const reviewers = new Set(inOrder.map(({ author }) => author));
  const latest = [...reviewers].flatMap((reviewer) => {
    const own = inOrder.filter(({ author }) => author === reviewer);
    const open = unreplaced(own);
    return (open.length > 0 ? open : own).slice(-1);
  });
  return latest.sort(byTime).map((verdict) => {
    if (verdict.verdict === "approved") return { verdict };
    const dismissal = inOrder.find(
      (each) => each.verdict === "approved" && each.dismisses?.includes(verdict.id),
    );
    return dismissal ? { verdict, dismissedBy: dismissal.author } : { verdict };
  });
}

/** Applies the rule of approval to the standing verdicts. */
export function outcomeOf<Entry extends Standing>(standing: Entry[]): Outcome<Entry> {
  const approving = standing.findLast(
    ({ verdict, isCurrent }) => isCurrent && verdict.verdict === "approved",
  );
  const isBlocked = standing.some(({ verdict, dismissedBy }) =>
    isBlocking(verdict.verdict, dismissedBy),
  );
  return { isApproved: approving !== undefined && !isBlocked, standing, approving };
}

/** Whether it is a request for changes that still holds, whatever text it was given on. */
export function isBlocking(verdict: Verdict["verdict"], dismissedBy: string | undefined): boolean {
  return verdict === "changes-requested" && dismissedBy === undefined;
}

/** At the same time, a request for changes counts as the later one, so that a tie approves nothing. */
function byTime(a: Verdict, b: Verdict): number {
  return (
    (Date.parse(a.time) || 0) - (Date.parse(b.time) || 0) ||
    Number(b.verdict === "approved") - Number(a.verdict === "approved") ||
    Number(a.id > b.id) - Number(a.id < b.id)
  );
}

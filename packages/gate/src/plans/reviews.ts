import type { Approval, ReviewFile } from "@plandiff/comments";
import { type Problem, problemAtStart, quote, reviewFileOf, type Tree } from "@plandiff/core";
import type { Plan } from "@plandiff/plan";
import { decodeText } from "@plandiff/system";
import type { Versions } from "../change/versions.ts";
import type { PlanText } from "../origin/trace-plan.ts";
import type { PlanVersions } from "./plan-files.ts";

/** What the reviewers have said of one text of a plan. */
export interface Reviewed {
  state: "none" | "approved" | "outdated" | "changes-requested";
  /** Each reviewer's standing verdict. */
  verdicts: VerdictReport[];
  /** The text that approves the present intent, or else the last that a standing verdict approves. */
  approved?: Pick<PlanText, "plan" | "approvedAt">;
}

/** A reviewer's latest verdict. */
export interface VerdictReport {
  author: string;
  verdict: "approved" | "changes-requested";
  /** Whether it was given for the plan's present diffs and list. */
  isCurrent: boolean;
  /** The reviewer who dismissed this request for changes. */
  dismissedBy?: string;
}

/** Asks the one function that says whether a plan is approved. */
export async function judgeReview(review: ReviewFile | undefined, plan: Plan): Promise<Reviewed> {
  if (!review?.verdicts.length) return { state: "none", verdicts: [] };
  const { approvalOf } = await import("@plandiff/comments");
  const { isApproved, standing, approving }: Approval = await approvalOf(review, plan);
  const verdicts = standing.map(({ verdict: { author, verdict }, isCurrent, dismissedBy }) => ({
    author,
    verdict,
    isCurrent,
    dismissedBy,
  }));
  const isBlocked = verdicts.some(
    ({ verdict, dismissedBy }) => verdict !== "approved" && !dismissedBy,
  );
  const last = approving ?? standing.findLast(({ verdict }) => verdict.verdict === "approved");
  return {
    state: isApproved ? "approved" : isBlocked ? "changes-requested" : "outdated",
    verdicts,
    approved: last && { plan: last.plan, approvedAt: last.verdict.base },
  };
}

/** A review file in a tree, or why it cannot be read. */
export async function reviewAt(
  path: string,
  tree: Tree,
): Promise<{ review?: ReviewFile; error?: string }> {
  const entry = await tree.read(path);
  if (!("bytes" in entry)) return {};
  const { parseReview } = await import("@plandiff/comments");
  const decoded = decodeText(entry.bytes);
  return "text" in decoded ? parseReview(decoded.text) : decoded;
}

/**
 * A plan's verdicts on the base and after the change, so that deleting one achieves nothing. `broken`
 * is a file that cannot be read, unless the change mends it.
 */
export async function readVerdicts(
  file: PlanVersions,
  versions: Versions,
): Promise<{ review?: ReviewFile; broken?: { path: string; error: string } }> {
  const paths = [file.base ?? file.current, file.current ?? file.base].map((each) =>
    reviewFileOf(each?.path ?? ""),
  ) as [string, string];
  const [before, now] = [
    await reviewAt(paths[0], versions.base),
    await reviewAt(paths[1], versions.current),
  ];
  const error = now.error ?? (now.review ? undefined : before.error);
  const known = new Set(before.review?.verdicts.map(({ id }) => id));
  const verdicts = [
    ...(before.review?.verdicts ?? []),
    ...(now.review?.verdicts.filter(({ id }) => !known.has(id)) ?? []),
  ];
  const review = now.review ?? before.review;
  return {
    review: review && { ...review, verdicts },
    broken: error === undefined ? undefined : { path: paths[1], error },
  };
}

/** The error for a plan that is not approved, which names the reviewers. */
export function notApproved({ state, verdicts }: Reviewed): Problem {
  const names = (wanted: VerdictReport["verdict"]): string =>
    new Intl.ListFormat("en-GB").format(
      verdicts.flatMap(({ author, verdict, dismissedBy }) =>
        verdict === wanted && !dismissedBy ? quote(author) : [],
      ),
    );
  let found = "a plan with no verdict";
  if (state === "changes-requested")
    found = `a plan on which ${names("changes-requested")} requested changes`;
  if (state === "outdated")
    found = `a plan that has changed since ${names("approved") || "it was"} approved it`;
  return problemAtStart({
    rule: "not-approved",
    message: `Found ${found}, expected an approval`,
    hint: "Ask for a verdict with `plandiff review`, and commit the review file.",
  });
}

/** The error for a plan that does something other than its approved text. */
export function amendedPlan(hint: string): Problem {
  const message =
    "Found diffs or a list that differ from the approved ones, expected the plan as it was approved";
  return problemAtStart({ rule: "amended-plan", message, hint });
}

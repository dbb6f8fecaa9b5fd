import { type Problem, problemAtStart, quote } from "@plandiff/core";
import { createDocument, type Plan } from "@plandiff/plan";
import { verifyAndFix } from "@plandiff/rewrite";
import {
  applyPlan,
  type BlockResult,
  diffsIn,
  type Outcome,
  reportOnBlock,
  withUnexpectedStates,
} from "@plandiff/verify";
import type { Versions } from "../change/versions.ts";

/**
 * The problems of a plan that must be pending. A revised plan may have diffs that were carried out
 * earlier, and any plan may have binary files, which are looked at when it is implemented.
 */
export async function problemsIfNotPending(
  plan: Plan,
  isRevised: boolean,
  { current }: Versions,
): Promise<Problem[]> {
  const outcome = await verifyAndFix(plan, current, { expect: "pending" });
  const mayBePartial = isRevised && diffsIn(outcome, "pending").length > 0;
  const results = outcome.results.filter(
    ({ state }) => state !== "skipped" && !(state === "applied" && mayBePartial),
  );
  return withUnexpectedStates({ ...outcome, results }, "pending", () => false);
}

/** A warning if the change breaks the context of an open plan. */
export async function warnIfStale(
  open: Outcome,
  path: string,
  { current }: Versions,
): Promise<Problem[]> {
  const wasPending = new Set(diffsIn(open, "pending").map(({ block }) => block));
  const now = await applyPlan(open.plan, current, { expect: "pending" });
  const block = diffsIn(now, "conflict").find((result) => wasPending.has(result.block))?.block;
  if (!block) return [];
  const document = createDocument(open.plan.source);
  reportOnBlock(document, block, {
    rule: "stale-plan",
    message: `Found a change next to the lines that this open plan changes in ${quote(block.file ?? "")}, expected the plan to fit the code`,
    hint: `Run ${quote(`plandiff rebase ${path}`)}, settle any conflict, and commit the plan.`,
  });
  return document.problems;
}

/** The warning for a diff that would hold this change, if only it still merged. */
export function unmergedDiff({ source }: Plan, { block }: BlockResult): Problem[] {
  const document = createDocument(source);
  reportOnBlock(document, block, {
    rule: "stale-plan",
    message: `Found a change to ${quote(block.file ?? "")}, whose diff here never landed and no longer merges, expected a plan that the change can be held to`,
    hint: "Bring the plan up to date in a change of its own, or give it `status: abandoned`.",
  });
  return document.problems;
}

/** The error for a plan that is changed together with its code. */
export function amendedPlan(hasDifference: boolean): Problem {
  const what = hasDifference ? "would give other files than" : "differ from";
  return problemAtStart({
    rule: "amended-plan",
    message: `Found diffs that ${what} the approved ones, expected the plan as it was approved`,
    hint: "Revise the plan in a change of its own, or have this difference reviewed and pass `--allow-amended`.",
  });
}

/** What the code's outcome with an approved text has to say beyond the plan's own problems. */
export function problemsOfHeld({ plan, problems }: Outcome, shown: Plan | undefined): Problem[] {
  // Lines move between approval and implementation, and there is nothing to correct.
  const relevant = problems.filter(({ rule }) => rule !== "moved-lines");
  if (plan.source === shown?.source) return relevant;
  return relevant
    .filter((problem) => problem.severity === "error" || !plan.problems.includes(problem))
    .map(({ edits: _, ...problem }) => ({
      ...problem,
      message: `${problem.message} (in the approved text)`,
    }));
}

import type { BlockResult, Outcome } from "./apply-plan.ts";
import { isGuess } from "./match/match-change.ts";
import type { Step } from "./match/trace.ts";

/** The diffs of a plan that are in some state. */
export function diffsIn(
  { results }: Pick<Outcome, "results">,
  wanted: BlockResult["state"],
): BlockResult[] {
  return results.filter(({ block, state }) => block.type === "diff" && state === wanted);
}

/** Whether all of a plan is still to be made: no diff is in conflict, and none is applied. */
export function isPending(outcome: Pick<Outcome, "results">): boolean {
  return diffsIn(outcome, "conflict").length + diffsIn(outcome, "applied").length === 0;
}

/** Whether a diff fits its file in just one way. */
export function isCertain({ change, match }: Step): boolean {
  return match !== undefined && !isGuess(change, match);
}

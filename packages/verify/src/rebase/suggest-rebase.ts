import { CaptureError } from "@plandiff/capture";
import type { CodeOptions } from "../code/open-code.ts";
import type { Comparison } from "../compare-plan.ts";
import { diffsInConflict } from "../rewrite/check-result.ts";
import { findPlanBase, withHistory } from "./find-base.ts";

/** Adds a hint to the first conflict of each plan that fitted an earlier commit. */
export async function suggestRebase(
  comparisons: readonly Comparison[],
  options: CodeOptions,
): Promise<void> {
  const stale = comparisons.filter((comparison) => diffsInConflict(comparison).length > 0);
  if (stale.length === 0) return;
  try {
    await withHistory(options, async (history) => {
      for (const comparison of stale) {
        const base = await findPlanBase(comparison.plan, history);
        if (base.type === "found") addHint(comparison, base.id);
      }
    });
  } catch (error) {
    // Without a history to read, there is nothing to rebase from.
    if (!(error instanceof CaptureError)) throw error;
  }
}

function addHint(comparison: Comparison, commit: string): void {
  const [{ line = 0 } = {}] = diffsInConflict(comparison);
  const first = comparison.problems.find(
    ({ rule, place }) => rule === "conflict" && place.start.line >= line,
  );
  const advice = `The plan was pending at commit ${commit.slice(0, 7)}, so \`plandiff rebase\` may bring it up to date.`;
  comparison.problems = comparison.problems.map((problem) =>
    problem === first
      ? { ...problem, hint: problem.hint ? `${problem.hint} ${advice}` : advice }
      : problem,
  );
}

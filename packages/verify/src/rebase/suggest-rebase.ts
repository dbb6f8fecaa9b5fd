import { CaptureError, headCommit } from "@plandiff/capture";
import type { Plan } from "@plandiff/plan";
import { type CodeOptions, folderOf } from "../code/open-code.ts";
import type { Comparison } from "../compare-plan.ts";
import { diffsInConflict } from "../rewrite/check-result.ts";
import { findPlanBase, withHistory } from "./find-base.ts";

/** A live review verifies one plan again and again, and the result holds until HEAD moves. */
const searches = new WeakMap<Plan, { start: string; base?: string }>();

/** Adds a hint to the first conflict of each plan that fitted an earlier commit. */
export async function suggestRebase(
  comparisons: readonly Comparison[],
  options: CodeOptions,
): Promise<void> {
  const stale = comparisons.filter((comparison) => diffsInConflict(comparison).length > 0);
  if (stale.length === 0) return;
  const folder = folderOf(options);
  const start = JSON.stringify([folder, options.ref, await headCommit(folder)]);
  const due = stale.flatMap(({ plan }) =>
    options.ref === undefined && searches.get(plan)?.start === start ? [] : plan,
  );
  if (due.length > 0) await searchHistory(due, start, options);
  for (const comparison of stale) {
    const base = searches.get(comparison.plan)?.base;
    if (base) addHint(comparison, base);
  }
}

async function searchHistory(plans: Plan[], start: string, options: CodeOptions): Promise<void> {
  for (const plan of plans) searches.set(plan, { start });
  try {
    await withHistory(options, async (history) => {
      for (const plan of plans) {
        const base = await findPlanBase(plan, history);
        if (base.type === "found") searches.set(plan, { start, base: base.id });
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

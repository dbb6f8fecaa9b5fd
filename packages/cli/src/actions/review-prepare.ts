import { onlyPlan, verifyPlans } from "@plandiff/api";
import { assertOwnsReviewFile, feedbackOnPlan, readReview } from "@plandiff/comments";
import { hasErrors, reviewFileOf } from "@plandiff/core";
import { type Plan, readPlan } from "@plandiff/plan";
import { UsageError } from "../exit.ts";
import { displayPath } from "../files/display-path.ts";
import { openPlan } from "../files/plan-file.ts";
import { printWarning } from "../terminal.ts";
import { printProblems } from "./print-report.ts";

/**
 * Gets a plan ready for a verdict, and prints its problems. Nobody could approve one with errors, so
 * it is repaired as by `verify --fix`. Throws if errors are left. A text that has its verdict is let be.
 */
export async function prepareForVerdict(path: string, repo: string | undefined): Promise<void> {
  const { plan, save } = await openPlan(path, { standalone: true });
  await assertOwnsReviewFile(path);
  const { verdict } = await feedbackOnPlan(await readReview(reviewFileOf(path)), plan);
  if (verdict?.isCurrent) return;

  const verify = async (plan: Plan, options: { fix?: true; readsProse?: true }) =>
    onlyPlan(await verifyPlans([{ path, plan }], { repo, ...options }));
  const name = displayPath(path);
  let found = await verify(plan, { readsProse: true });
  if (hasErrors(found.problems)) {
    // What is only inferred from prose is not written into a plan unasked.
    const repaired = await verify(plan, { fix: true });
    const { source } = repaired.plan;
    await save(source);
    if (source !== plan.source) printWarning(`${name} was repaired from the code, and saved`);
    found = await verify(await readPlan(source, { path, standalone: true }), { readsProse: true });
    found.problems.push(...repaired.problems.filter(({ rule }) => rule === "guessed-lines"));
  }
  await printProblems(path, found.plan.source, found.problems);
  if (hasErrors(found.problems)) {
    throw new UsageError(
      `${name} has errors, so no review was opened. Fix them, and run this again.`,
    );
  }
}

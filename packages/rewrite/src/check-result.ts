import { hasErrors, type Problem, problemAtStart, quote } from "@plandiff/core";
import type { Outcome } from "@plandiff/verify";
import { diffsIn, type FileVersion, isSameFile, textFileOf } from "@plandiff/verify";

/**
 * Makes sure that a rewritten plan, read as any other command will read it, gives the intended
 * files. `tolerated` is how many diffs were knowingly left in conflict.
 */
export async function checkResult(
  outcome: Outcome,
  intended: readonly FileVersion[],
  tolerated = 0,
): Promise<Problem[]> {
  const { plan, problems } = outcome;
  const tree = outcome.tree();
  let wrong: string | undefined;
  for (const { path, file } of intended) {
    if (!isSameFile(textFileOf(await tree.read(path)), file)) wrong ??= path;
  }
  const isSound = !hasErrors(plan.problems) && diffsIn(outcome, "conflict").length <= tolerated;
  if (isSound && wrong === undefined) return [];
  const cause = problems.find(({ severity }) => severity === "error")?.message;
  return [
    problemAtStart({
      rule: "conflict",
      message: `Found a change${wrong ? ` to ${quote(wrong)}` : ""} that cannot be written into this plan, expected its diffs to give exactly the right files`,
      hint: cause && `The new plan would have this error: ${cause}.`,
    }),
  ];
}

import { hasErrors, type Problem, problemAtStart, quote, type ReadEntry } from "@plandiff/core";
import type { Block } from "@plandiff/plan";
import { textFileOf } from "../code/tree.ts";
import type { Comparison } from "../compare-plan.ts";
import { type FileVersion, isSameFile } from "./file-history.ts";

/** The diffs that do not fit the code. */
export function diffsInConflict({ results }: Comparison): Block[] {
  return results.flatMap(({ block, state }) =>
    block.type === "diff" && state === "conflict" ? block : [],
  );
}

/**
 * Makes sure that a rewritten plan, read as any other command will read it, gives the intended
 * files. `tolerated` is how many diffs were knowingly left in conflict.
 */
export async function checkResult(
  comparison: Comparison,
  intended: readonly FileVersion[],
  read: ReadEntry,
  tolerated = 0,
): Promise<Problem[]> {
  const { plan, before, after, problems } = comparison;
  let wrong: string | undefined;
  for (const { path, file } of intended) {
    const result = after.get(path) ?? (before.has(path) ? undefined : textFileOf(await read(path)));
    if (!isSameFile(result, file)) wrong ??= path;
  }
  const isSound = !hasErrors(plan.problems) && diffsInConflict(comparison).length <= tolerated;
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

import type { Block } from "@plandiff/plan";
import type { Comparison } from "../compare-plan.ts";

/** Why a block is skipped whose file another step has left in an unknown state. */
export const afterConflict = "another step of its file is in conflict";

/** A comparison in which some blocks have another state in place of their conflicts. */
export function withoutConflicts<Result extends Comparison>(
  comparison: Result,
  blocks: ReadonlySet<Block>,
  state: { state: "applied" } | { state: "skipped"; reason: string },
): Result {
  const isInside = (at: number): boolean =>
    [...blocks].some(({ line, endLine }) => at >= line && at <= endLine);
  return {
    ...comparison,
    problems: comparison.problems.filter(
      ({ rule, place }) => rule !== "conflict" || !isInside(place.start.line),
    ),
    results: comparison.results.map((result) =>
      blocks.has(result.block) ? { ...result, ...state } : result,
    ),
  };
}

/** Skips the conflicts that only follow from those in `lostPaths`, and adds the others' paths to it. */
export function skipAfterConflict<Result extends Comparison>(
  comparison: Result,
  lostPaths: Set<string>,
): Result {
  const conflicts = comparison.results.filter(({ state }) => state === "conflict");
  const followUps = conflicts.filter(({ paths }) =>
    Object.values(paths).some((path) => lostPaths.has(path)),
  );
  for (const { block, paths } of conflicts) {
    if (block.type === "diff") for (const path of Object.values(paths)) lostPaths.add(path);
  }
  const blocks = new Set(followUps.map(({ block }) => block));
  return withoutConflicts(comparison, blocks, { state: "skipped", reason: afterConflict });
}

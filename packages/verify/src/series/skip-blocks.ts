import type { Block } from "@plandiff/plan";
import type { Outcome } from "../apply-plan.ts";

/** Why a block is skipped whose file another step has left in an unknown state. */
export const afterConflict = "another step of its file is in conflict";

/** An outcome in which some blocks have another state in place of their conflicts. */
export function withoutConflicts<Result extends Outcome>(
  outcome: Result,
  blocks: ReadonlySet<Block>,
  state: { state: "applied" } | { state: "skipped"; reason: string },
): Result {
  const isInside = (at: number): boolean =>
    [...blocks].some(({ line, endLine }) => at >= line && at <= endLine);
  return {
    ...outcome,
    problems: outcome.problems.filter(
      ({ rule, place }) => rule !== "conflict" || !isInside(place.start.line),
    ),
    results: outcome.results.map((result) =>
      blocks.has(result.block) ? { ...result, ...state } : result,
    ),
  };
}

/** Skips the conflicts that only follow from those in `lostPaths`, and adds the others' paths to it. */
export function skipAfterConflict<Result extends Outcome>(
  outcome: Result,
  lostPaths: Set<string>,
): Result {
  const conflicts = outcome.results.filter(({ state }) => state === "conflict");
  const followUps = conflicts.filter(({ paths }) =>
    Object.values(paths).some((path) => lostPaths.has(path)),
  );
  for (const { block, paths } of conflicts) {
    if (block.type === "diff") for (const path of Object.values(paths)) lostPaths.add(path);
  }
  const blocks = new Set(followUps.map(({ block }) => block));
  return withoutConflicts(outcome, blocks, { state: "skipped", reason: afterConflict });
}

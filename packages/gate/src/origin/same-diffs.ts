import { allBlocks, type Block, type DiffBlock, intentOf, type Plan } from "@plandiff/plan";
import { diffsIn, type Outcome, withoutConflicts } from "@plandiff/verify";

/** Whether two plans have the very same diffs, with the same numbers and context. */
export function hasSameFences(a: Plan, b: Plan): boolean {
  const fencesOf = (plan: Plan): string =>
    JSON.stringify(diffsOf(plan).map(({ file, fence }) => [file, fence.text]));
  return a === b || fencesOf(a) === fencesOf(b);
}

/** A plan's diffs, with or without errors. */
export function diffsOf(plan: Plan): DiffBlock[] {
  return allBlocks(plan).filter((block) => block.type === "diff");
}

/** Gives each diff a key that it keeps in every text of its plan, for as long as it does the same. */
export function diffKeys(plan: Plan): Map<DiffBlock, string> {
  const uses = new Map<string, number>();
  return new Map(
    diffsOf(plan).map((block) => {
      const intent = intentOf({ ...plan, blocks: [block], flawed: [], malformed: [], lists: [] });
      uses.set(intent, (uses.get(intent) ?? 0) + 1);
      return [block, `${uses.get(intent)} ${intent}`];
    }),
  );
}

/** An outcome in which the diffs with these keys are applied, even if the code has moved on from them. */
export function withLanded<Result extends Outcome>(
  outcome: Result,
  keys: ReadonlySet<string>,
): Result {
  if (keys.size === 0) return outcome;
  const keyOf: Map<Block, string> = diffKeys(outcome.plan);
  const conflicts = diffsIn(outcome, "conflict").map(({ block }) => block);
  const landed = new Set(conflicts.filter((block) => keys.has(keyOf.get(block) ?? "")));
  return withoutConflicts(outcome, landed, { state: "applied" });
}

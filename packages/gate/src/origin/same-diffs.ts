import { allBlocks, type DiffBlock, intentOf, type Plan } from "@plandiff/plan";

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

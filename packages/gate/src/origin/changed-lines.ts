import { allBlocks, type Block, type Plan } from "@plandiff/plan";

/** What some diffs add and remove, as one text. Numbers, context and prose play no part in it. */
export function changedLinesOf(blocks: readonly Block[]): string {
  const diffs = blocks.flatMap((block) => {
    if (block.type !== "diff") return [];
    const { status, oldMode, newMode, binaryPatch, hunks } = block.diff;
    const lines = hunks.flatMap((hunk) =>
      hunk.lines.flatMap(({ kind, text }) => (kind === "context" ? [] : `${kind} ${text}`)),
    );
    return [[block.file, status, oldMode === newMode ? "" : newMode, binaryPatch, lines]];
  });
  return JSON.stringify(diffs);
}

/** Whether two plans have the very same diffs. */
export function hasSameFences(a: Plan, b: Plan): boolean {
  const fencesOf = (plan: Plan): string =>
    JSON.stringify(
      allBlocks(plan).flatMap(({ type, file, fence }) =>
        type === "diff" ? [file, fence.text] : [],
      ),
    );
  return fencesOf(a) === fencesOf(b);
}

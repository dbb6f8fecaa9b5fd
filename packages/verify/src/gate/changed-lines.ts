import type { Block } from "@plandiff/plan";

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

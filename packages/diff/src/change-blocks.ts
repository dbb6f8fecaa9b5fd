import type { DiffLine } from "@plandiff/core";

/** A run of changed lines between two context lines. */
export interface ChangeBlock<Line> {
  /** The index of its first line in the hunk. */
  start: number;
  removed: Line[];
  added: Line[];
}

/** Groups a hunk's changed lines. */
export function changeBlocks<Line extends DiffLine>(lines: readonly Line[]): ChangeBlock<Line>[] {
  const blocks: ChangeBlock<Line>[] = [];
  let block: ChangeBlock<Line> | undefined;
  lines.forEach((line, start) => {
    if (line.kind === "context") {
      block = undefined;
      return;
    }
    if (!block) {
      block = { start, removed: [], added: [] };
      blocks.push(block);
    }
    (line.kind === "add" ? block.added : block.removed).push(line);
  });
  return blocks;
}

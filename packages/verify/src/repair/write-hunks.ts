import type { DiffLine, Edit, Hunk, Side } from "@plandiff/core";
import { formatHunks, sideLines } from "@plandiff/diff";
import { type DiffBlock, formatLines, rewriteFence } from "@plandiff/plan";
import { setValue } from "../report/renumber.ts";

/** Lines to write as a hunk. Those that the diff showed before still have their former numbers. */
export interface HunkToWrite {
  /** The index in the file at which its old side starts. */
  at: number;
  section: string;
  lines: readonly DiffLine[];
}

/** Whether an annotation names a number that several of these lines had, as when hunks overlap. */
export function hasAmbiguousAnnotation(
  { annotations }: DiffBlock,
  hunks: readonly HunkToWrite[],
): boolean {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  return annotations.some(({ side, start, end }) =>
    [start, end].some(
      (number) => lines.filter((line) => line[`${side}Line`] === number).length > 1,
    ),
  );
}

/** The edits that replace a diff's hunks by these, and that move its annotations with their lines. */
export function writeHunks(
  source: string,
  block: DiffBlock,
  hunks: readonly HunkToWrite[],
): Edit[] {
  const moved: Record<Side, Map<number | undefined, number>> = { old: new Map(), new: new Map() };
  let grown = 0;
  const numbered = hunks.map(({ at, section, lines }): Hunk => {
    const [old, next] = [sideLines(lines, "old"), sideLines(lines, "new")];
    for (const [index, { oldLine }] of old.entries()) moved.old.set(oldLine, at + index + 1);
    for (const [index, { newLine }] of next.entries())
      moved.new.set(newLine, at + grown + index + 1);
    const header = {
      oldStart: at + Math.min(1, old.length),
      oldCount: old.length,
      newStart: at + grown + Math.min(1, next.length),
      newCount: next.length,
      section,
    };
    grown += next.length - old.length;
    return { header, lines: [...lines] };
  });

  const { fence, layout, annotations } = block;
  const first = layout[0]?.header ?? layout[0]?.body ?? fence.text.split("\n").length;
  const shifts = annotations.flatMap(({ side, start, end, linesAttribute }) => {
    const [from, to] = [moved[side].get(start), moved[side].get(end)];
    // Any other annotation counts in the file's lines already, or has an error of its own.
    return from && to ? setValue(source, linesAttribute, formatLines(from, to)) : [];
  });
  return [...rewriteFence(source, fence, first, formatHunks(numbered)), ...shifts];
}

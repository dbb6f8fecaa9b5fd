import type { FileDiff, Hunk, Side, TextLine } from "@plandiff/core";
import { formatFileHeader, formatHunks, sideLines } from "@plandiff/diff";
import type { Annotation, DiffBlock } from "@plandiff/plan";
import { exactLines, type FileVersion, type Step, type Transition } from "@plandiff/verify";
import { buildHunks, type WantedLines } from "./build-hunks.ts";
import { type BlockEdit, editBlock } from "./edit-block.ts";
import { mapLines } from "./line-map.ts";

/** A diff, what it did, and what it is to do. One in conflict did nothing. */
export interface DiffRewrite {
  step: Step;
  former: Transition;
  next: Transition;
}

/** Builds a diff afresh from the files before and after it. Its annotations follow their lines. */
export function rewriteDiff(source: string, rewrite: DiffRewrite): BlockEdit {
  const { step, former, next } = rewrite;
  const { block } = step.change;
  const places = placeAnnotations(rewrite);
  const hunks = inStyleOf(
    block,
    buildHunks(linesOf(next.old), linesOf(next.new), [...places.values()]),
  );
  const preamble = fileHeader(next, hunks);
  const firstHunk = block.layout[0]?.header ?? block.layout[0]?.body;
  // A copy is written as a new file, so its header must change.
  const keepsPreamble =
    step.match &&
    firstHunk &&
    block.diff.status !== "copied" &&
    preamble === fileHeader(former, block.diff.hunks);
  const isPlainEdit = next.old.file && isPlain(next) && firstHunk === 1;
  return editBlock(source, block, {
    hunks: hunks.map(({ header, lines }) => ({
      at: header && header.oldStart - Math.min(1, header.oldCount),
      section: header?.section ?? "",
      lines,
    })),
    path: next.new.file ? next.new.path : next.old.path,
    preamble: keepsPreamble || isPlainEdit ? undefined : preamble,
    places,
  });
}

/** A transition as a diff in git's format. */
export function formatTransition(transition: Transition): string {
  const hunks = buildHunks(linesOf(transition.old), linesOf(transition.new), []);
  return fileHeader(transition, hunks) + formatHunks(hunks);
}

function linesOf({ file }: FileVersion): TextLine[] {
  return file ? exactLines(file) : [];
}

/** Whether hunks alone can say all that happens to a file. */
function isPlain({ old, new: next }: Transition): boolean {
  const mode = old.file?.mode;
  return !!next.file && old.path === next.path && (next.file.mode ?? mode) === mode;
}

function fileHeader({ old, new: next }: Transition, hunks: Hunk[]): string {
  const moved = old.path === next.path ? "modified" : "renamed";
  const diff: FileDiff = {
    status: old.file ? (next.file ? moved : "deleted") : "added",
    oldMode: old.file?.mode,
    newMode: next.file?.mode,
    binary: false,
    added: 0,
    removed: 0,
    hunks,
  };
  const [oldPath, newPath] = [(old.file ? old : next).path, (next.file ? next : old).path];
  return formatFileHeader(diff, { oldPath, newPath });
}

/** An author who wrote no CR and no text after `@@` gets none, unless line endings differ. */
function inStyleOf({ diff }: DiffBlock, hunks: Hunk[]): Hunk[] {
  const hasSections = diff.hunks.some(({ header }) => header?.section);
  const hidesCr =
    !diff.hunks.some(({ lines }) => lines.some(({ cr }) => cr)) &&
    hunks.every(({ lines }) => lines.every(({ cr, noNewline }) => !!cr !== !!noNewline));
  return hunks.map(({ header, lines }) => ({
    header: header && { ...header, section: hasSections ? header.section : "" },
    lines: hidesCr ? lines.map((line) => ({ ...line, cr: undefined })) : lines,
  }));
}

/** Where the lines of each annotation are now, unless they are gone. */
function placeAnnotations(rewrite: DiffRewrite): Map<Annotation, WantedLines> {
  const { annotations, diff } = rewrite.step.change.block;
  const reach = diff.hunks.reduce((most, { lines }) => Math.max(most, lines.length), 0);
  const places = new Map<Annotation, WantedLines>();
  for (const side of new Set(annotations.map((annotation) => annotation.side))) {
    const { lines, indexes } = shownSide(rewrite, side);
    const map = mapLines(lines, linesOf(rewrite.next[side]));
    for (const annotation of annotations.filter((each) => each.side === side)) {
      const [start, last] = [indexes.get(annotation.start), indexes.get(annotation.end)];
      const range = start !== undefined && last !== undefined && map({ start, end: last + 1 });
      if (range) places.set(annotation, { ...range, side, reach });
    }
  }
  return places;
}

/**
 * One side of a diff's file, and the index there of each line number that the diff shows. Of a diff
 * in conflict, only its own lines are known.
 */
function shownSide(
  { step, former }: DiffRewrite,
  side: Side,
): { lines: TextLine[]; indexes: Map<number | undefined, number> } {
  const { change, match } = step;
  const shown = change.block.diff.hunks.map(({ lines }) => sideLines(lines, side));
  const indexes = new Map<number | undefined, number>();
  let [grown, counted] = [0, 0];
  for (const [index, hunk] of change.hunks.entries()) {
    const place = match?.places[index];
    const top = place ? place.at - hunk.skipped + grown : counted;
    for (const [offset, line] of shown[index]?.entries() ?? []) {
      indexes.set(line[`${side}Line`], top + offset);
    }
    grown += hunk[side].length - hunk[match?.side ?? side].length;
    counted += shown[index]?.length ?? 0;
  }
  return { lines: match ? linesOf(former[side]) : shown.flat(), indexes };
}

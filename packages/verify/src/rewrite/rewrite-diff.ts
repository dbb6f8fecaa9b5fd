import type { Edit, FileDiff, Hunk, Side, TextLine } from "@plandiff/core";
import { formatFileHeader, formatHunks, sideLines } from "@plandiff/diff";
import { type Annotation, type DiffBlock, formatLines, rewriteFence } from "@plandiff/plan";
import { exactLines } from "../code/text-file.ts";
import { setValue } from "../report/renumber.ts";
import { annotationsToProse, renameBlock } from "./block-edits.ts";
import { buildHunks, type WantedLines } from "./build-hunks.ts";
import type { DiffEffect, FileVersion, Transition } from "./file-history.ts";
import { followLines } from "./follow-lines.ts";

/** The edits that rewrite a block, and the annotations that they turn into prose. */
export interface BlockRewrite {
  edits: Edit[];
  lost: Annotation[];
}

/** Rewrites a diff so that it makes another transition. Its annotations follow their lines. */
export function rewriteDiff(source: string, former: DiffEffect, next: Transition): BlockRewrite {
  const { block } = former;
  const places = placeAnnotations(former, next);
  const hunks = inStyleOf(
    block,
    buildHunks(linesOf(next.old), linesOf(next.new), [...places.values()]),
  );

  const edits = renameBlock(source, block, next.new.file ? next.new.path : next.old.path);
  const header = fileHeader(next, hunks);
  const { fence, layout } = block;
  const firstHunk = layout[0]?.header ?? layout[0]?.body;
  const keepsHeader =
    former.step.match && firstHunk && header === fileHeader(former, block.diff.hunks);
  const isPlainEdit = next.old.file && isPlain(next) && firstHunk === 1;
  if (keepsHeader || isPlainEdit) {
    edits.push(...rewriteFence(source, fence, firstHunk ?? 1, formatHunks(hunks)));
  } else {
    edits.push(...rewriteFence(source, fence, 1, header + formatHunks(hunks)));
  }

  const lost: Annotation[] = [];
  for (const annotation of block.annotations) {
    const place = places.get(annotation);
    if (place && isShown(hunks, place)) {
      const lines = formatLines(place.start + 1, place.end);
      edits.push(setValue(source, annotation.linesAttribute, lines));
    } else lost.push(annotation);
  }
  return { edits: [...edits, ...annotationsToProse(source, block, lost)], lost };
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
function placeAnnotations(former: DiffEffect, next: Transition): Map<Annotation, WantedLines> {
  const { annotations, diff } = former.block;
  const reach = diff.hunks.reduce((most, { lines }) => Math.max(most, lines.length), 0);
  const places = new Map<Annotation, WantedLines>();
  for (const side of new Set(annotations.map((annotation) => annotation.side))) {
    const { lines, indexes } = shownSide(former, side);
    const follow = followLines(lines, linesOf(next[side]));
    for (const annotation of annotations.filter((each) => each.side === side)) {
      const [start, last] = [indexes.get(annotation.start), indexes.get(annotation.end)];
      const range = start !== undefined && last !== undefined && follow({ start, end: last + 1 });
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
  effect: DiffEffect,
  side: Side,
): { lines: TextLine[]; indexes: Map<number | undefined, number> } {
  const { change, match } = effect.step;
  const shown = effect.block.diff.hunks.map(({ lines }) => sideLines(lines, side));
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
  return { lines: match ? linesOf(effect[side]) : shown.flat(), indexes };
}

function isShown(hunks: readonly Hunk[], { side, start, end }: WantedLines): boolean {
  return hunks.some(({ header }) => {
    const top = (header?.[`${side}Start`] ?? 0) - 1;
    return top <= start && end <= top + (header?.[`${side}Count`] ?? 0);
  });
}

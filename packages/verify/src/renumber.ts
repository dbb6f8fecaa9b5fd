import type { Edit, Hunk, HunkHeader, Side } from "@plandiff/core";
import { formatHunkRanges, type HunkLayout, placeholderHeader, sideLines } from "@plandiff/diff";
import {
  type Annotation,
  type DiffBlock,
  formatLines,
  lineEnd,
  lineStart,
  nextLineStart,
  type Span,
} from "@plandiff/plan";
import { type Change, type ChangeHunk, growth } from "./change.ts";
import { isGuess, type Match } from "./match.ts";
import type { Place } from "./place-hunks.ts";

/**
 * For each hunk, the edits that give it the header of the place where it was found, and move its
 * annotations along. There are none where any hunk fits two places.
 */
export function renumberHunks(source: string, change: Change, match: Match): Edit[][] | undefined {
  const { block } = change;
  if (isGuess(change, match)) return undefined;
  let grown = 0;
  const headers = change.hunks.map((hunk, index) => {
    const place = match.places[index] as Place;
    const header = hunk.header
      ? shiftHeader(hunk.header, place.offset)
      : headerAt(block.diff.hunks[index] as Hunk, hunk, place, match.side, grown);
    grown += growth(hunk);
    return header;
  });
  if (!areInOrder(headers)) return undefined;

  const edits = headers.map((header, index): Edit[] => {
    const stays = change.hunks[index]?.header && match.places[index]?.offset === 0;
    return stays ? [] : [writeHeader(source, block, index, header)];
  });
  for (const annotation of block.annotations) {
    const [first, last] = [annotation.start, annotation.end].map((line) =>
      block.diff.hunks.findIndex(({ header }) => header && shows(header, annotation.side, line)),
    ) as [number, number];
    const offset = match.places[first]?.offset ?? 0;
    if (offset !== (match.places[last]?.offset ?? 0)) return undefined;
    if (offset !== 0) edits[first]?.push(shiftAnnotation(source, annotation, offset));
  }
  return edits;
}

function shiftHeader(header: HunkHeader, offset: number): HunkHeader {
  return { ...header, oldStart: header.oldStart + offset, newStart: header.newStart + offset };
}

function headerAt(
  { lines }: Hunk,
  { skipped }: ChangeHunk,
  { at }: Place,
  side: Side,
  grown: number,
): HunkHeader {
  const oldCount = sideLines(lines, "old").length;
  const newCount = sideLines(lines, "new").length;
  const old = at - skipped - (side === "new" ? grown : 0);
  const oldStart = old + Math.min(1, oldCount);
  return {
    oldStart,
    oldCount,
    newStart: old + grown + Math.min(1, newCount),
    newCount,
    section: "",
  };
}

function areInOrder(headers: readonly HunkHeader[]): boolean {
  return (["old", "new"] as const).every((side) => {
    let reached = 0;
    return headers.every((header) => {
      const at = header[`${side}Start`] - Math.min(1, header[`${side}Count`]);
      const follows = at >= reached;
      reached = at + header[`${side}Count`];
      return follows;
    });
  });
}

function shows(header: HunkHeader, side: Side, line: number): boolean {
  return line >= header[`${side}Start`] && line < header[`${side}Start`] + header[`${side}Count`];
}

function writeHeader(source: string, block: DiffBlock, index: number, header: HunkHeader): Edit {
  const { fence } = block;
  const layout = block.layout[index] as HunkLayout;
  const span = fence.lineSpan(layout.header ?? layout.body);
  const start = fence.toSource(span.start);
  const text = formatHunkRanges(header);
  if (layout.header === undefined) {
    // The new line takes the ending of the line above, and the indentation of the one below.
    const top = lineStart(source, start);
    const above = lineStart(source, top - (source.endsWith("\r\n", top) ? 2 : 1));
    const ending = source.slice(lineEnd(source, above), nextLineStart(source, above));
    return { start, end: start, text: text + ending + source.slice(top, start) };
  }
  const line = fence.text.slice(span.start, span.end);
  const length = placeholderHeader.exec(line)?.[0].length ?? line.indexOf(" @@") + 3;
  return { start, end: start + length, text };
}

/** The edit that moves an annotation's `lines`. */
export function shiftAnnotation(source: string, annotation: Annotation, offset: number): Edit {
  const lines = formatLines(annotation.start + offset, annotation.end + offset);
  return setValue(source, annotation.linesAttribute, lines);
}

/** The edit that sets what stands between an attribute's quotes. */
export function setValue(source: string, attribute: Span, text: string): Edit {
  const start = attribute.start + source.slice(attribute.start, attribute.end).search(/["']/) + 1;
  return { start, end: attribute.end - 1, text };
}

import type { Edit, Hunk, HunkHeader, Side } from "@plandiff/core";
import { formatHunkRanges, type HunkLayout, placeholderHeader, sideLines } from "@plandiff/diff";
import {
  type Annotation,
  type DiffBlock,
  type Document,
  formatLines,
  lineEnd,
  lineStart,
  nextLineStart,
  type Span,
} from "@plandiff/plan";
import type { Files } from "../code/text-file.ts";
import { type Change, declaredPlace, growth } from "../match/change.ts";
import { isGuess, type Match, showsWhole } from "../match/match-change.ts";
import type { Step } from "../match/trace.ts";
import { reportOnHunk } from "./report-at.ts";

/**
 * For each hunk, the edits that give it the header that git would write for the place where it was
 * found, and that move its annotations along. There are none if the match is a guess.
 */
export function renumberHunks(
  source: string,
  step: Step,
  match: Match,
  files: Files,
): Edit[][] | undefined {
  const { change } = step;
  const { hunks } = change.block.diff;
  if (match.places.length < hunks.length || isGuess(change, match)) return undefined;
  if (hunks.some(({ lines }) => lines.length === 0)) return undefined;
  if (hasRightNumbers(step, match)) return hunks.map(() => []);
  const headers = headersFor(change, match);
  // A bare `-0,0` would turn lines for the top of a file into a new file.
  const isInsertion = headers[0]?.oldStart === 0 && hunks[0]?.header?.oldStart !== 0;
  const size = files.get(change.paths.old ?? "")?.lines.length ?? 0;
  const hasMore = size > (match.side === "new" ? (headers[0]?.newCount ?? 0) : 0);
  if (!areInOrder(headers) || (isInsertion && hasMore && !showsWhole(change, "new")))
    return undefined;

  const edits = headers.map((header, index): Edit[] => {
    const old = hunks[index]?.header;
    const stays = old && formatHunkRanges(old) === formatHunkRanges(header);
    return stays ? [] : [writeHeader(source, change.block, index, header)];
  });
  for (const annotation of change.block.annotations) {
    const { side } = annotation;
    const [first, last] = [annotation.start, annotation.end].map((line) =>
      hunks.findIndex(({ header }) => header && shows(header, side, line)),
    ) as [number, number];
    const offsetOf = (index: number): number =>
      (headers[index]?.[`${side}Start`] ?? 0) - (hunks[index]?.header?.[`${side}Start`] ?? 0);
    // An annotation that is off the diff has an error of its own, and stays.
    if (first < 0 || last < 0) continue;
    if (offsetOf(first) !== offsetOf(last)) return undefined;
    if (offsetOf(first) !== 0)
      edits[first]?.push(shiftAnnotation(source, annotation, offsetOf(first)));
  }
  return edits;
}

/**
 * Hands out the header edits that no `moved-lines` warning carries. A placeholder's go to its error
 * in `document`. The others repair what is no problem, and are recorded in `silent`.
 */
export function offerHeaders(
  document: Document,
  silent: Document,
): (change: Change, match: Match, edits: Edit[][]) => void {
  const placeholders = new Map(
    document.problems.flatMap(({ rule, place }, index) =>
      rule === "hunk-header" ? [[place.start.offset, index]] : [],
    ),
  );
  return (change, { places }, edits) => {
    for (const [index, own] of edits.entries()) {
      if (!own[0] || places[index]?.offset !== 0) continue;
      const at = placeholders.get(own[0].start) ?? -1;
      const placeholder = document.problems[at];
      if (placeholder) document.problems[at] = { ...placeholder, edits: own };
      else if (change.hunks[index]?.header) {
        const message = "Found a header whose old and new start do not go together";
        reportOnHunk(silent, change.block, index, { rule: "hunk-range", message, edits: own });
      } else {
        const message = "Found a diff with no `@@` header";
        reportOnHunk(silent, change.block, index, {
          rule: "needs-hunk-header",
          message,
          edits: own,
        });
      }
    }
  };
}

/** A second diff of a file may count from the file as it was, and its new side from the result. */
function hasRightNumbers({ change, drifts }: Step, { side, places }: Match): boolean {
  let grown = 0;
  return change.hunks.every((hunk, index) => {
    const [old, next] = [declaredPlace(hunk, "old"), declaredPlace(hunk, "new")];
    const gap = old === undefined || next === undefined ? undefined : next - old - grown;
    grown += growth(hunk);
    const place = places[index];
    // A new start that counts the diffs above can only mean the line that it names.
    const countsDrift = gap === drifts[index] && (side === "old" || place?.at === next);
    return place?.offset === 0 && (gap === 0 || countsDrift);
  });
}

/** The headers that git would write for the places where a change was found. */
export function headersFor({ block, hunks }: Change, { side, places }: Match): HunkHeader[] {
  let grown = 0;
  return hunks.map((hunk, index) => {
    const { lines } = block.diff.hunks[index] as Hunk;
    const [oldCount, newCount] = [sideLines(lines, "old").length, sideLines(lines, "new").length];
    const old = (places[index]?.at ?? 0) - hunk.skipped - (side === "new" ? grown : 0);
    const [oldStart, newStart] = [old + Math.min(1, oldCount), old + grown + Math.min(1, newCount)];
    grown += growth(hunk);
    return { oldStart, oldCount, newStart, newCount, section: "" };
  });
}

function areInOrder(headers: readonly HunkHeader[]): boolean {
  let reached = 0;
  return headers.every(({ oldStart, oldCount }) => {
    const at = oldStart - Math.min(1, oldCount);
    const follows = at >= reached;
    reached = at + oldCount;
    return follows;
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

import type { LineRange, Side, ViewLine } from "@plandiff/core";

/** Looks up the annotations of a line without scanning all of them. */
export interface AnnotationIndex {
  /** The line's number, if an annotation on that side covers it. */
  covered(side: Side, line: number | undefined): number | undefined;
  /** The annotations that end on a line, with their positions in the authored order. */
  endingOn(line: ViewLine): NumberedRange[];
}

/** An annotation's range and its position in the authored order. */
export type NumberedRange = LineRange & { index: number };

/** The lines covered on one side, as sorted ranges that do not overlap. */
function mergeRanges(annotations: LineRange[], side: Side): LineRange[] {
  const merged: LineRange[] = [];
  const ranges = annotations.filter((range) => range.side === side);
  for (const range of ranges.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && range.start <= last.end) last.end = Math.max(last.end, range.end);
    else merged.push({ ...range });
  }
  return merged;
}

function includes(ranges: LineRange[], line: number): boolean {
  let low = 0;
  let high = ranges.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const { start, end } = ranges[middle] as LineRange;
    if (line < start) high = middle;
    else if (line > end) low = middle + 1;
    else return true;
  }
  return false;
}

const none: NumberedRange[] = [];
const emptyIndex: AnnotationIndex = { covered: () => undefined, endingOn: () => none };

/** Indexes a block's annotations by the lines that they cover and end on. */
export function indexAnnotations(annotations: LineRange[]): AnnotationIndex {
  if (annotations.length === 0) return emptyIndex;
  const merged = { old: mergeRanges(annotations, "old"), new: mergeRanges(annotations, "new") };
  const ends: Record<Side, Map<number | undefined, NumberedRange[]>> = {
    old: new Map(),
    new: new Map(),
  };
  for (const [index, range] of annotations.entries()) {
    const ending = ends[range.side].get(range.end) ?? [];
    ending.push({ ...range, index });
    ends[range.side].set(range.end, ending);
  }
  return {
    covered: (side, line) =>
      line !== undefined && includes(merged[side], line) ? line : undefined,
    endingOn: ({ oldLine, newLine }) =>
      [...(ends.old.get(oldLine) ?? []), ...(ends.new.get(newLine) ?? [])].sort(
        (a, b) => a.index - b.index,
      ),
  };
}

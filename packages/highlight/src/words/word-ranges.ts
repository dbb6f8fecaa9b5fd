import { diffArrays } from "diff/lib/diff/array.js";
import type { Words } from "./words.ts";

/** With more changed words than this, everything from the first change to the last gets one mark. */
const maxEditLength = 32;

/** The changed parts of a removed and an added line, each as flat pairs of start and end offset. */
export function wordRanges(before: Words, after: Words): [number[], number[]] {
  const a = before.hashes;
  const b = after.hashes;
  let start = 0;
  while (start < a.length && a[start] === b[start]) start++;
  let endA = a.length;
  let endB = b.length;
  while (endA > start && endB > start && a[endA - 1] === b[endB - 1]) {
    endA--;
    endB--;
  }

  const removed: number[] = [];
  const added: number[] = [];
  const changes =
    Math.min(endA, endB) - start > 1 &&
    diffArrays(a.slice(start, endA), b.slice(start, endB), { maxEditLength });
  if (!changes) {
    mark(removed, before, start, endA);
    mark(added, after, start, endB);
    return [removed, added];
  }
  let i = start;
  let j = start;
  for (const change of changes) {
    if (change.removed) mark(removed, before, i, i + change.count);
    if (change.added) mark(added, after, j, j + change.count);
    if (!change.added) i += change.count;
    if (!change.removed) j += change.count;
  }
  return [removed, added];
}

/** Marks the words from `first` up to `last`. Marks at most one character apart are merged. */
function mark(ranges: number[], { ends }: Words, first: number, last: number): void {
  if (first === last) return;
  const start = first === 0 ? 0 : (ends[first - 1] ?? 0);
  const end = ends[last - 1] ?? 0;
  const previousEnd = ranges.at(-1);
  if (previousEnd !== undefined && start - previousEnd <= 1) ranges[ranges.length - 1] = end;
  else ranges.push(start, end);
}

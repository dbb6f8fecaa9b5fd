import type { HunkHeader } from "@plandiff/core";
import { endsHunk, markerOf } from "./line-kinds.ts";
import { skipEmpty } from "./reader.ts";

/** Where a hunk's body ends (exclusive), and how many lines it has on each side. */
export interface Extent {
  end: number;
  oldCount: number;
  newCount: number;
}

/** The extent that the header's counts give, if the hunk does end there. */
export function countedExtent(
  lines: readonly string[],
  start: number,
  header: HunkHeader,
): Extent | undefined {
  const end = countedEnd(lines, start, header);
  if (end === undefined || !endsHunk(lines, skipEmpty(lines, end))) return undefined;
  return { end, oldCount: header.oldCount, newCount: header.newCount };
}

/** The index after as many lines as the header counts, if there are that many. */
export function countedEnd(
  lines: readonly string[],
  start: number,
  { oldCount, newCount }: HunkHeader,
): number | undefined {
  let end = start;
  for (; oldCount > 0 || newCount > 0; end++) {
    const marker = markerOf(lines[end]);
    if (marker === "none") return undefined;
    if (marker === "no-newline") continue;
    if (marker !== "add") oldCount--;
    if (marker !== "remove") newCount--;
    if (oldCount < 0 || newCount < 0) return undefined;
  }
  while (markerOf(lines[end]) === "no-newline") end++;
  return end;
}

/** An extent that was found from the lines alone. */
export interface Scan extends Extent {
  /** Lines with no marker, which the counts take for context. */
  unmarked: number[];
  /** Empty lines after `end`. */
  trailingEmpty: number;
}

/** The extent when there are no counts to trust: up to the next header, without trailing empty lines. */
export function scanExtent(lines: readonly string[], start: number): Scan {
  let stop = start;
  while (!endsHunk(lines, stop)) stop++;
  let end = stop;
  while (end > start && markerOf(lines[end - 1]) === "empty") end--;

  const scan: Scan = { end, oldCount: 0, newCount: 0, unmarked: [], trailingEmpty: stop - end };
  for (let index = start; index < end; index++) {
    const marker = markerOf(lines[index]);
    if (marker === "no-newline") continue;
    if (marker === "none") scan.unmarked.push(index);
    if (marker !== "add") scan.oldCount++;
    if (marker !== "remove") scan.newCount++;
  }
  return scan;
}

import { type Hunk, quote, type Side } from "@plandiff/core";
import { parseHunkHeader, placeholderHeader } from "../hunk-header.ts";
import { countedExtent, scanExtent } from "./hunk-extent.ts";
import { type Progress, readHunkLines } from "./hunk-lines.ts";
import { diagnoseExtent, reportUnmarked } from "./hunk-problems.ts";
import { markerOf } from "./line-kinds.ts";
import { type Reader, report, withoutCr } from "./reader.ts";

const example = "`@@ -12,3 +12,4 @@`";

/** Reads the hunk whose `@@` line is at the cursor. A bad header is reported and left out. */
export function readHunk(reader: Reader, progress: Progress): Hunk {
  const at = reader.index++;
  const line = withoutCr(reader.lines[at] ?? "");
  const header = parseHunkHeader(line);
  if (!header) {
    reportMalformed(reader, at, line);
    return readHeaderless(reader, progress);
  }
  if (!fits(header.oldStart, header.oldCount) || !fits(header.newStart, header.newCount)) {
    report(reader, at, {
      rule: "hunk-range",
      message: `Found ${quote(line)}, expected counts and line numbers of at most ${Number.MAX_SAFE_INTEGER}`,
    });
    return readHeaderless(reader, progress);
  }

  const counted = countedExtent(reader.lines, at + 1, header);
  const extent = counted ?? diagnoseExtent(reader, at, header);
  // If the counts are wrong, use the smaller ones, so that one mistake is not reported twice.
  const old = spanOf(header.oldStart, Math.min(header.oldCount, extent.oldCount));
  const next = spanOf(header.newStart, Math.min(header.newCount, extent.newCount));
  if (old.first < Math.max(1, progress.old)) reportPosition(reader, at, "old", old, progress.old);
  else if (next.first < Math.max(1, progress.new))
    reportPosition(reader, at, "new", next, progress.new);
  progress.old = old.end;
  progress.new = next.end;
  if (counted && extent.oldCount + extent.newCount === 0) {
    report(reader, at, {
      rule: "hunk-header",
      message: `Found ${quote(line)} with no lines, expected a hunk of at least one line`,
    });
  }
  return { header, lines: readHunkLines(reader, progress, extent.end, header) };
}

/** Reads a run of lines that has no usable header. */
export function readHeaderless(reader: Reader, progress: Progress): Hunk {
  const { end, unmarked } = scanExtent(reader.lines, reader.index);
  const hasChange = reader.lines.slice(reader.index, end).some((line) => {
    const marker = markerOf(line);
    return marker === "add" || marker === "remove";
  });
  if (!hasChange && unmarked.length === 0) checkIndentedDiff(reader, end);
  // Plain code pasted in place of a diff is reported once, not on every line.
  reportUnmarked(reader, hasChange ? unmarked : unmarked.slice(0, 1), false);
  return { lines: readHunkLines(reader, progress, end) };
}

/** A diff that is indented as a whole reads as context, and would pass with no change shown. */
function checkIndentedDiff(reader: Reader, end: number): void {
  const first = withoutCr(reader.lines[reader.index] ?? "");
  if (reader.index === end || !/^ +(?:@@ -\d|diff --git |--- (?:a\/|\/dev\/null))/.test(first))
    return;
  report(reader, reader.index, {
    rule: "diff-line",
    message: `Found ${quote(first.trimStart())} indented, expected headers and markers at the start of the line`,
    hint: "Remove the indentation from every line of the diff: a leading space marks context.",
  });
}

function fits(start: number, count: number): boolean {
  return (
    Number.isSafeInteger(start) &&
    Number.isSafeInteger(count) &&
    count - 1 <= Number.MAX_SAFE_INTEGER - start
  );
}

function reportMalformed(reader: Reader, at: number, line: string): void {
  const placeholder = placeholderHeader.test(line);
  report(reader, at, {
    rule: "hunk-header",
    message: `Found the ${placeholder ? "placeholder" : "malformed header"} ${quote(line)}, expected line numbers as in ${example}`,
    hint: placeholder
      ? "`plandiff verify --fix` works the numbers out from the code."
      : "A header is `@@ -start,count +start,count @@`, for the old file and then the new.",
  });
}

/** The lines that a hunk covers on one side. The end is exclusive. */
interface SideSpan {
  start: number;
  first: number;
  end: number;
}

/** The lines that a start and a count cover. */
function spanOf(start: number, count: number): SideSpan {
  // With no lines, the start names the line before the gap.
  const first = count === 0 ? start + 1 : start;
  return { start, first, end: first + count };
}

function reportPosition(
  reader: Reader,
  at: number,
  side: Side,
  { start, first }: SideSpan,
  reached: number,
): void {
  if (first === 0) {
    report(reader, at, {
      rule: "hunk-range",
      message: `Found ${side} lines that start at 0, expected a start of at least 1`,
      hint: "A start of 0 is for a side with no lines, as in `@@ -0,0 +1,3 @@`.",
    });
  } else {
    report(reader, at, {
      rule: "hunk-order",
      message: `Found a hunk that starts at ${side} line ${start}, expected it after ${side} line ${reached - 1}, where the hunk before it ends`,
      hint: "Put hunks in file order, and merge those that overlap.",
    });
  }
}

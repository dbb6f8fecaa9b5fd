import { type HunkHeader, plural, quote } from "@plandiff/core";
import { formatHunkRanges } from "../hunk-header.ts";
import { isMail, isSignatureSeparator } from "./commit-lines.ts";
import { countedEnd, type Extent, type Scan, scanExtent } from "./hunk-extent.ts";
import { isPathPair, markerOf, onlyInHint } from "./line-kinds.ts";
import { lineSpan, type Reader, report, withoutCr } from "./reader.ts";

/** Reports each line that lacks a marker, with a repair when `provenContext`. */
export function reportUnmarked(
  reader: Reader,
  unmarked: readonly number[],
  provenContext: boolean,
): void {
  for (const index of unmarked) {
    const line = withoutCr(reader.lines[index] ?? "");
    if (/^[ \t]+$/.test(line)) {
      report(reader, index, {
        rule: "diff-line",
        message:
          "Found a line of only tabs or spaces that starts with a tab, expected an empty line or a marker",
        hint: "Empty it, or put a space before it if the file has that white space.",
      });
      continue;
    }
    const { start } = lineSpan(reader, index);
    report(reader, index, {
      rule: "diff-line",
      message: `Found ${quote(line)} with no marker, expected a line that starts with \`+\`, \`-\` or a space`,
      ...(provenContext
        ? {
            hint: "The header's counts show that this is context: put a space before it.",
            edits: [{ start, end: start, text: " " }],
          }
        : { hint: unmarkedHint(line) }),
    });
  }
}

function unmarkedHint(line: string): string {
  if (/^(?:\.{3}|…)/.test(line))
    return "To leave lines out, start a new hunk with its own `@@` header.";
  return onlyInHint(line) ?? "An unchanged line starts with a space.";
}

/** Says why the lines under the header at `headerIndex` do not match its counts. */
export function diagnoseExtent(reader: Reader, headerIndex: number, header: HunkHeader): Extent {
  const scan = scanExtent(reader.lines, headerIndex + 1);
  if (reportAmbiguousSignature(reader, headerIndex + 1, header)) return scan;
  const oldMissing = header.oldCount - scan.oldCount;
  const newMissing = header.newCount - scan.newCount;

  if (scan.unmarked.length > 0) {
    const proven = oldMissing === newMissing && oldMissing >= 0 && oldMissing <= scan.trailingEmpty;
    reportUnmarked(reader, scan.unmarked, proven);
    return scan;
  }

  if (reportEmptyLines(reader, headerIndex + 1, scan, header)) return scan;

  const ranges = formatHunkRanges({
    ...header,
    oldStart: header.oldStart || Math.min(1, scan.oldCount),
    oldCount: scan.oldCount,
    newStart: header.newStart || Math.min(1, scan.newCount),
    newCount: scan.newCount,
  });
  let ambiguity: string | undefined;
  if (scan.trailingEmpty > 0 && oldMissing > 0 && newMissing > 0) {
    ambiguity = "the empty line after the hunk is context";
  } else if (
    oldMissing === newMissing &&
    oldMissing < 0 &&
    endsInSpaces(reader, scan, -oldMissing)
  ) {
    ambiguity = "the line of only spaces at its end is not context: if so, remove the spaces";
  } else if (
    isPathPair(reader.lines, scan.end + scan.trailingEmpty) &&
    !startsNextFile(reader, scan)
  ) {
    ambiguity = "the `---` and `+++` lines after the hunk belong to it";
  }
  const { start } = lineSpan(reader, headerIndex);
  const end = start + (reader.lines[headerIndex] ?? "").indexOf(" @@") + 3;
  report(reader, headerIndex, {
    rule: "hunk-count",
    message: `Found ${describe(scan)} in the hunk, expected ${describe(header)} as its header declares`,
    hint: `The header for these lines is \`${ranges}\`${ambiguity ? `, unless ${ambiguity}` : ""}.`,
    ...(!ambiguity && { edits: [{ start, end, text: ranges }] }),
  });
  return scan;
}

/** Reports a `-- ` after the counted lines of a mail, when the text below it may be more diff. */
function reportAmbiguousSignature(reader: Reader, start: number, header: HunkHeader): boolean {
  const { lines } = reader;
  const end = isMail(lines) ? countedEnd(lines, start, header) : undefined;
  if (end === undefined || !isSignatureSeparator(lines[end] ?? "")) return false;
  report(reader, end, {
    rule: "diff-line",
    message:
      "Found a mail signature that reads like more lines of the hunk, expected the diff to end",
    hint: "Run `git format-patch --no-signature`. If these lines are changes, correct the hunk's header.",
  });
  return true;
}

/** A hunk that only adds or only removes has no context, so an empty line in it lost its marker. */
function reportEmptyLines(reader: Reader, start: number, scan: Scan, header: HunkHeader): boolean {
  if (header.oldCount > 0 && header.newCount > 0) return false;
  const adds = header.oldCount === 0;
  const empty: number[] = [];
  for (let index = start; index < scan.end; index++) {
    if (markerOf(reader.lines[index]) === "empty") empty.push(index);
  }
  if (empty.length !== (adds ? scan.oldCount : scan.newCount)) return false;
  for (const index of empty) {
    report(reader, index, {
      rule: "diff-line",
      message: `Found an empty line in a hunk with no ${adds ? "old" : "new"} lines, expected a line that starts with \`${adds ? "+" : "-"}\``,
      hint: `An empty line that is ${adds ? "added" : "removed"} needs its marker too.`,
    });
  }
  return empty.length > 0;
}

/** Whether the last `count` lines look empty, and so may be a gap after the hunk. */
function endsInSpaces({ lines }: Reader, { end }: Scan, count: number): boolean {
  return lines.slice(end - count, end).every((line) => /^[ \t]*\r?$/.test(line));
}

function startsNextFile(reader: Reader, scan: Scan): boolean {
  return /^--- "?(?:a\/|\/dev\/null)/.test(reader.lines[scan.end + scan.trailingEmpty] ?? "");
}

function describe({ oldCount, newCount }: Pick<Extent, "oldCount" | "newCount">): string {
  return `${oldCount} old and ${plural(newCount, "new line")}`;
}

import {
  isMail,
  isOneLineCommit,
  isSummaryLine,
  mailFooterEnd,
  provesSummary,
  startsCommit,
  summaryEnd,
} from "./commit-lines.ts";
import { startsFile } from "./line-kinds.ts";
import { type Reader, skipEmpty } from "./reader.ts";

// How a mail or a commit begins if it was copied without its first line.
const headerField = /^(?:From|Author|Subject|Date): /;
const interdiffTitle = /^Interdiff(?: against .+)?:\r?$/;

/** Skips what `git show`, `git log -p`, `diff-tree` or `format-patch` prints above a diff. */
export function skipCommitText(reader: Reader): boolean {
  const { lines } = reader;
  const first = lines[reader.index] ?? "";
  if (!startsCommit(first) && !isOneLineCommit(first) && !headerField.test(first)) return false;
  let end = reader.index;
  while (end < lines.length && !startsFile(lines, end)) end++;
  if (isMail(lines) && interdiffTitle.test(lines[end - 1] ?? "")) {
    // A cover letter's interdiff compares two versions of the series, and is no part of either.
    while (end < lines.length && !startsCommit(lines[end] ?? "")) end++;
  }
  if (end === lines.length) {
    // A summary with no diff below it is left to be reported, since the commit did change files.
    const summary = finalSummaryStart(lines);
    if (summary !== undefined) end = summary;
    else if (!startsCommit(first)) return false;
  }
  reader.index = end;
  return true;
}

/** Skips the summary that `--stat` and similar options print above a diff. */
export function skipSummary(reader: Reader): boolean {
  const end = summaryEnd(reader.lines, reader.index);
  if (end === reader.index || !startsFile(reader.lines, end)) return false;
  reader.index = end;
  return true;
}

/** Whether the rest of the text is a summary. The lines of `--stat` would all pass for context. */
export function isOnlySummary({ lines, index }: Pick<Reader, "lines" | "index">): boolean {
  return summaryEnd(lines, index) >= lines.length && lines.slice(index).some(provesSummary);
}

function finalSummaryStart(lines: readonly string[]): number | undefined {
  let index = lines.findLastIndex((line) => line.trim() !== "") + 1;
  while (isSummaryLine(lines[index - 1] ?? "")) index--;
  return isOnlySummary({ lines, index }) ? index : undefined;
}

/** Skips what `format-patch` writes below a diff. */
export function skipMailFooter(reader: Reader): boolean {
  const end = mailFooterEnd(reader.lines, reader.index);
  if (end === reader.index) return false;
  reader.index = skipEmpty(reader.lines, end);
  return true;
}

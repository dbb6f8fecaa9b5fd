import { isSignature, startsCommit, startsFile } from "./line-kinds.ts";
import { type Reader, skipEmpty } from "./reader.ts";

// `--oneline`, and a mail or a commit that was copied from its second line on.
const otherOpenings = /^(?:[\da-f]{7,64} \S|(?:From|Author|Subject|Date): )/;

/** Skips what `git show`, `git log -p` or `format-patch` prints above a diff. */
export function skipCommitText(reader: Reader): boolean {
  const { lines } = reader;
  const first = lines[reader.index] ?? "";
  if (!startsCommit(first) && !otherOpenings.test(first)) return false;
  let end = reader.index;
  while (end < lines.length && !startsFile(lines, end)) end++;
  if (end === lines.length && !startsCommit(first)) return false;
  reader.index = end;
  return true;
}

const totals = /^ \d+ files? changed\b/;
// `--stat`, `--summary`, `--numstat` and `--raw`.
const fileSummary =
  /^(?: \S.* \| +(?:\d|Bin\b)| (?:create mode|delete mode|mode change|rename|copy) |(?:\d+|-)\t(?:\d+|-)\t|:\d{6} \d{6} )/;

/** Skips the summary that `--stat` and its kin print above a diff. */
export function skipSummary(reader: Reader): boolean {
  const end = summaryEnd(reader);
  if (end === reader.index || !startsFile(reader.lines, end)) return false;
  reader.index = end;
  return true;
}

/** Whether the rest of the text is the output of `--stat`, whose lines would all pass for context. */
export function isOnlySummary(reader: Reader): boolean {
  const { lines, index } = reader;
  return summaryEnd(reader) >= lines.length && lines.slice(index).some((line) => totals.test(line));
}

function summaryEnd({ lines, index }: Reader): number {
  let end = index;
  while (totals.test(lines[end] ?? "") || fileSummary.test(lines[end] ?? "")) end++;
  while (end > index && lines[end]?.trim() === "") end++;
  return end;
}

/** Skips the signature at the end of a `format-patch` mail. */
export function skipSignature(reader: Reader): boolean {
  if (!isSignature(reader.lines, reader.index)) return false;
  reader.index = skipEmpty(reader.lines, reader.index + 2);
  return true;
}

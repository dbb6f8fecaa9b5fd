import { skipEmpty, withoutCr } from "./reader.ts";

/** Whether the line opens the text that git prints above a commit's diff. */
export function startsCommit(line: string): boolean {
  return /^(?:commit [\da-f]{7,64}\b|From [\da-f]{40,64} )/.test(line);
}

/** Whether the line is a commit's whole header, as `--oneline` and `git diff-tree` print it. */
export function isOneLineCommit(line: string): boolean {
  return /^(?:[\da-f]{7,64} \S|[\da-f]{40,64}\r?$)/.test(line);
}

/** Whether the line comes from `--stat`, `--summary`, `--numstat` or `--raw`. */
export function isSummaryLine(line: string): boolean {
  return (
    provesSummary(line) ||
    /^(?: \S.* \| +(?:\d|Bin\b)| (?:create mode|delete mode|mode change|rename|copy) |(?:\d+|-)\t(?:\d+|-)\t)/.test(
      line,
    )
  );
}

/** Whether the line is the totals of `--stat` or an entry of `--raw`, which code is unlikely to be. */
export function provesSummary(line: string): boolean {
  return /^(?: \d+ files? changed\b|:\d{6} \d{6} )/.test(line);
}

/** The index after the summary at `index` and the empty lines below it, or `index` if there is none. */
export function summaryEnd(lines: readonly string[], index: number): number {
  let end = index;
  while (isSummaryLine(lines[end] ?? "")) end++;
  while (end > index && lines[end]?.trim() === "") end++;
  return end;
}

/** Whether the text begins with the headers of a mail. */
export function isMail(lines: readonly string[]): boolean {
  // This is asked often, so it looks past only a few empty lines.
  const first = lines.slice(0, 10).find((line) => line.trim() !== "");
  return /^(?:From [\da-f]{40,64} |(?:From|Subject): )/.test(first ?? "");
}

/** Whether the line is the `-- ` above a signature. It also reads as the removed line `- `. */
export function isSignatureSeparator(line: string): boolean {
  return /^-- ?\r?$/.test(line);
}

/**
 * The index after the footer at `index`, or `index` if there is none. A footer is what
 * `git format-patch` writes below a diff: the lines of `--base`, and then a signature or the closing
 * boundary of `--attach`. Only the next commit or the end of the text may follow it.
 */
export function mailFooterEnd(lines: readonly string[], index: number): number {
  let end = index;
  if (/^base-commit: [\da-f]{40,64}\s*$/.test(lines[end] ?? "")) {
    do end++;
    while (/^prerequisite-patch-id: [\da-f]{40,64}\s*$/.test(lines[end] ?? ""));
    end = skipEmpty(lines, end);
  }
  if (isSignatureSeparator(lines[end] ?? "")) end = signatureEnd(lines, end);
  else if (closesAttachment(lines, end)) end++;
  while (end > index && lines[end - 1]?.trim() === "") end--;
  return end > index && endsCommit(lines, end) ? end : index;
}

function endsCommit(lines: readonly string[], index: number): boolean {
  const next = lines[skipEmpty(lines, index)];
  return next === undefined || startsCommit(next);
}

/** Text that could be more of the diff is never taken for a signature, since it would be lost. */
function signatureEnd(lines: readonly string[], separator: number): number {
  const first = lines[separator + 1] ?? "";
  // Outside a mail, only the default signature is recognized, which is git's version.
  if (!isMail(lines)) return /^\d+\.\d+/.test(first) ? separator + 2 : separator;
  if (!/^[^-+\s\\]/.test(first)) return separator;
  let end = separator + 1;
  for (; end < lines.length && !startsCommit(lines[end] ?? ""); end++) {
    const line = lines[end] ?? "";
    if (/^(?:@@|diff -|--- |Binary files )/.test(line) || isSignatureSeparator(line)) break;
  }
  return end;
}

/** Whether the line at `index` closes the MIME boundary that its mail declares. */
function closesAttachment(lines: readonly string[], index: number): boolean {
  const line = lines[index] ?? "";
  if (!line.startsWith("--------------") || !endsCommit(lines, index + 1)) return false;
  const boundary = /^--(.+)--$/.exec(withoutCr(line))?.[1];
  const declaration = `Content-Type: multipart/mixed; boundary="${boundary}"`;
  for (let at = index; at >= 0 && !startsCommit(lines[at] ?? ""); at--) {
    if (lines[at]?.startsWith(declaration)) return true;
  }
  return false;
}

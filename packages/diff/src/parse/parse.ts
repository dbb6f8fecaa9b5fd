import { assertText, type Edit, type FileDiff, type Problem, quote } from "@plandiff/core";
import { mailFooterEnd } from "./commit-lines.ts";
import { skipCommitText, skipMailFooter, skipSummary } from "./commit-text.ts";
import { type ReadFile, readFile } from "./file.ts";
import { createReader, lineSpan, type Reader, report, skipEmpty, withoutCr } from "./reader.ts";
import { stripTerminalColors } from "./terminal-colors.ts";

/** The most lines that one file's diff may have. */
export const maxDiffLines = 200_000;

/** One file's diff, or every problem in the text. */
export type DiffResult = { ok: true; diff: FileDiff } | { ok: false; problems: Problem[] };

/** Each file's diff in the text's order, or every problem in the text. */
export type PatchResult = { ok: true; files: FileDiff[] } | { ok: false; problems: Problem[] };

/** Parses one file's diff strictly. No string makes it throw. */
export function parseDiff(text: string): DiffResult {
  const { file, problems } = readDiff(text);
  return file && problems.length === 0 ? { ok: true, diff: file.diff } : { ok: false, problems };
}

/**
 * Parses a patch of any number of files strictly, and skips the commit text that `git log -p` and
 * `git format-patch` put between them. No string makes it throw.
 */
export function parsePatch(text: string): PatchResult {
  const { files, problems } = readPatch(text);
  if (problems.length > 0) return { ok: false, problems };
  return { ok: true, files: files.map(({ diff }) => diff) };
}

/** Like `parsePatch`, but with all that was read of each file. */
export function readPatch(text: string): { files: ReadFile[]; problems: Problem[] } {
  const { value: files, problems } = read(createReader(text), readFiles);
  return { files, problems };
}

/** Like `parseDiff`, but with what could be read despite the problems, and where each hunk is. */
export function readDiff(text: string): { file?: ReadFile; problems: Problem[] } {
  assertText(text, "diff");
  const reader = createReader(text);
  if (reader.lines.length > maxDiffLines) {
    report(reader, 0, {
      rule: "limit",
      message: `Found a diff of ${reader.lines.length} lines, expected at most ${maxDiffLines}`,
      hint: "Show the hunks that need a review, and describe the rest.",
    });
    return { problems: reader.problems };
  }
  const { value: file, problems } = read(reader, readOnlyFile);
  return { file, problems };
}

function read<T>(
  reader: Reader,
  readAll: (reader: Reader) => T,
): { value: T; problems: Problem[] } {
  const plain = stripTerminalColors(reader);
  const value = readAll(plain ?? reader);
  // Offsets in the stripped text do not hold in the real one, but line numbers do.
  for (const { rule, message, hint, place } of plain?.problems ?? []) {
    report(reader, place.start.line - 1, { rule, message, hint });
  }
  return {
    value,
    problems: reader.problems.sort((a, b) => a.place.start.line - b.place.start.line),
  };
}

function readFiles(reader: Reader): ReadFile[] {
  const files: ReadFile[] = [];
  for (;;) {
    reader.index = skipEmpty(reader.lines, reader.index);
    if (reader.index >= reader.lines.length) return files;
    if (skipMailFooter(reader) || skipCommitText(reader) || skipSummary(reader)) continue;
    files.push(readFile(reader));
  }
}

function readOnlyFile(reader: Reader): ReadFile | undefined {
  const { lines } = reader;
  const first = skipEmpty(lines, 0);
  reader.index = first;
  const hasSummary = skipSummary(reader);
  const hasCommitText = hasSummary || skipCommitText(reader);
  if (reader.index >= lines.length || reader.text.trim() === "") {
    report(reader, 0, {
      rule: "empty-diff",
      message: "Found no diff, expected at least one changed line",
    });
    return undefined;
  }

  const edits: Edit[] = [];
  if (hasCommitText) {
    edits.push({
      start: lineSpan(reader, first).start,
      end: lineSpan(reader, reader.index).start,
      text: "",
    });
  }
  const file = readFile(reader);
  const end = reader.index;
  if (skipMailFooter(reader) && end > first) {
    edits.push({
      start: lineSpan(reader, end - 1).end,
      end: lineSpan(reader, mailFooterEnd(lines, end) - 1).end,
      text: "",
    });
  }
  if (edits.length > 0) {
    const above = hasSummary
      ? "the summary that `--stat`, `--numstat` or `--raw` prints"
      : "a commit's header and message";
    report(reader, hasCommitText ? first : end, {
      rule: "commit-header",
      message: `Found ${hasCommitText ? above : "the signature or footer of a patch mail"}, expected only the diff`,
      hint: hasSummary
        ? "Run `git diff` without that option."
        : "`git show --format=` prints the diff alone.",
      edits,
    });
  }
  if (reader.index < lines.length) reportSecondFile(reader, file.diff, lines[first]);
  return file;
}

function reportSecondFile(reader: Reader, first: FileDiff, firstLine: string | undefined): void {
  const line = reader.lines[reader.index] ?? "";
  const changesType = first.status === "deleted" && line === firstLine;
  report(reader, reader.index, {
    rule: "multi-file",
    message: `Found a second file at ${quote(withoutCr(line))}, expected the diff of one file`,
    hint: changesType
      ? "Git writes a change of type, such as a file that becomes a link, as a deletion and a new file. Give each a diff of its own, with the same `file`."
      : "Give each file a diff of its own.",
  });
}

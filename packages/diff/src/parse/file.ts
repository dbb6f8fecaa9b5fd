import { type FileDiff, quote } from "@plandiff/core";
import { describeFile } from "./describe-file.ts";
import { readHeaderless, readHunk } from "./hunk.ts";
import type { Progress } from "./hunk-lines.ts";
import { endsFile, endsHunk, isPathPair, markerOf, onlyInHint, startsFile } from "./line-kinds.ts";
import { skipOtherFormat } from "./other-formats.ts";
import { emptyPreamble, indexLineText, type Preamble, readPreamble } from "./preamble.ts";
import { type Reader, report, skipEmpty, withoutCr } from "./reader.ts";

/** The lines of the text, counted from 1, on which a hunk's `@@` line and its body begin. */
export interface HunkLayout {
  header?: number;
  body: number;
}

/** One file as far as it could be read, which is all of it when no problem was reported. */
export interface ReadFile {
  diff: FileDiff;
  layout: HunkLayout[];
  /** What follows `index` on that line of the header. */
  index?: string;
}

const lineNames = { add: "an added", remove: "a removed", context: "an unchanged" };

/** Reads one file's diff from the cursor, and stops where the next begins. */
export function readFile(reader: Reader): ReadFile {
  const { lines } = reader;
  const start = reader.index;
  const problemsBefore = reader.problems.length;
  const preamble = emptyPreamble();
  readPreamble(reader, preamble);
  while (skipStrayLines(reader, preamble)) readPreamble(reader, preamble);

  const diff = describeFile(preamble);
  const layout: HunkLayout[] = [];
  const progress: Progress = { old: 0, new: 0, added: 0, removed: 0, ended: false };
  for (;;) {
    reader.index = skipEmpty(lines, reader.index);
    const at = reader.index;
    const line = lines[at] ?? "";
    if (at >= lines.length) break;
    if (!line.startsWith("@@ ") && skipOtherFormat(reader, at === start)) continue;
    if (line.startsWith("@@")) {
      if (progress.ended) {
        report(reader, at, {
          rule: "hunk-order",
          message:
            "Found a hunk after a `\\ No newline` mark, expected the file to end at that mark",
        });
      }
      layout.push({ header: at + 1, body: at + 2 });
      diff.hunks.push(readHunk(reader, progress));
    } else if (endsFile(lines, at)) {
      break;
    } else {
      layout.push({ body: at + 1 });
      diff.hunks.push(readHeaderless(reader, progress));
    }
  }

  diff.added = progress.added;
  diff.removed = progress.removed;
  if (reader.problems.length === problemsBefore && !hasChange(diff)) {
    report(reader, start, {
      rule: "empty-diff",
      message:
        "Found a header with no change, expected a hunk, a rename, a mode change or a binary file",
    });
  }
  if (reader.problems.length === problemsBefore) checkMissingSide(reader, diff, layout);
  return { diff, layout, index: indexLineText(preamble) };
}

/** A new file has no old lines and a deleted one no new lines: git refuses a patch that shows any. */
function checkMissingSide(reader: Reader, diff: FileDiff, layout: HunkLayout[]): void {
  if (diff.status !== "added" && diff.status !== "deleted") return;
  const [kind, marker, name] =
    diff.status === "added" ? ["add", "+", "new"] : ["remove", "-", "deleted"];
  for (const [index, { lines }] of diff.hunks.entries()) {
    const stray = lines.findIndex((line) => line.kind !== kind);
    if (stray < 0) continue;
    const marks = lines.slice(0, stray).filter((line) => line.noNewline).length;
    const at = (layout[index]?.body ?? 1) - 1 + stray + marks;
    const found = lineNames[lines[stray]?.kind ?? "context"];
    report(reader, at, {
      rule: "diff-line",
      message: `Found ${found} line in a ${name} file, expected only lines that start with \`${marker}\``,
      hint: `If the file is only changed, name it on both the \`---\` and the \`+++\` line, and leave out \`${name} file mode\`.`,
    });
    return;
  }
}

function hasChange(diff: FileDiff): boolean {
  return (
    diff.hunks.length > 0 ||
    diff.binary ||
    diff.status !== "modified" ||
    diff.oldMode !== diff.newMode
  );
}

/** Reports and skips lines that are not headers but come before a header or an `@@` line. */
function skipStrayLines(reader: Reader, preamble: Preamble): boolean {
  const { lines } = reader;
  const start = skipEmpty(lines, reader.index);
  let end = start;
  while (!endsHunk(lines, end)) end++;
  if (end === start) return false;

  const stray = lines.slice(start, end);
  const headerFollows = preamble.sidePaths
    ? false
    : isPathPair(lines, end) ||
      (reader.index === start && !preamble.gitPaths && startsFile(lines, end));
  const hasChangedLines = stray.some(
    (line) => markerOf(line) === "add" || markerOf(line) === "remove",
  );
  if (!lines[end]?.startsWith("@@") && (!headerFollows || hasChangedLines)) return false;

  if (stray.some((line) => line.trim() !== "")) {
    report(reader, start, {
      rule: "diff-line",
      message: `Found ${quote(withoutCr(lines[start] ?? ""))} before the first hunk, expected a file header or an \`@@\` line`,
      hint: hasChangedLines
        ? "`---` and `+++` come as a pair, and in a diff with `@@` headers every change stands under one."
        : (onlyInHint(lines[start] ?? "") ?? "Remove it, or move it out of the diff."),
    });
  }
  reader.index = end;
  return true;
}

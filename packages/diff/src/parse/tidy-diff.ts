import { parseHunkHeader } from "../hunk-header.ts";
import type { DiffLine, FileDiff, HunkHeader } from "../model.ts";
import type { HunkLayout, ReadFile } from "./file.ts";
import { spanOf } from "./hunk.ts";
import { describeFile, emptyPreamble, indexOf, readPreamble } from "./preamble.ts";
import { createReader } from "./reader.ts";

const [space, plus, minus] = [32, 43, 45];

/**
 * Reads a faultless diff as git prints it, straight from the text, which spares a string for each
 * line. Gives nothing for any other text, and leaves it to the reader that can say what is wrong.
 */
export function readTidyDiff(text: string, maxLines: number): ReadFile | undefined {
  if (!text.startsWith("diff --git ") || !text.endsWith("\n")) return undefined;
  if (text.includes("\r") || text.includes("\x1b")) return undefined;
  let at = text.indexOf("\n@@ ") + 1;
  if (at === 0) return undefined;

  const head = createReader(text.slice(0, text.indexOf("\n", at)));
  const preamble = emptyPreamble();
  readPreamble(head, preamble);
  if (head.index !== head.lines.length - 1 || head.problems.length > 0) return undefined;

  const diff = describeFile(preamble);
  const layout: HunkLayout[] = [];
  for (let linesRead = head.index, oldEnd = 1, newEnd = 1; at < text.length; ) {
    const end = text.indexOf("\n", at);
    const header = parseHunkHeader(text.slice(at, end));
    if (!header || !suits(header, diff)) return undefined;
    const old = spanOf(header.oldStart, header.oldCount);
    const next = spanOf(header.newStart, header.newCount);
    if (old.first < oldEnd || next.first < newEnd) return undefined;
    oldEnd = old.end;
    newEnd = next.end;

    const lines: DiffLine[] = [];
    at = readBody(text, end + 1, header, lines);
    layout.push({ header: linesRead + 1, body: linesRead + 2 });
    linesRead += 1 + lines.length;
    if (at < 0 || linesRead > maxLines) return undefined;
    diff.hunks.push({ header, lines });
    diff.added += lines.length - header.oldCount;
    diff.removed += lines.length - header.newCount;
  }
  return { diff, layout, index: indexOf(preamble) };
}

function suits({ oldStart, oldCount, newStart, newCount }: HunkHeader, diff: FileDiff): boolean {
  if (diff.status === "added" && oldCount > 0) return false;
  if (diff.status === "deleted" && newCount > 0) return false;
  return oldCount + newCount > 0 && Math.max(oldStart, oldCount, newStart, newCount) < 2 ** 31;
}

/** Fills `lines`, and returns the offset after them, or -1 if they do not bear out the header. */
function readBody(text: string, start: number, header: HunkHeader, lines: DiffLine[]): number {
  let { oldStart: oldLine, newStart: newLine } = header;
  const oldEnd = oldLine + header.oldCount;
  const newEnd = newLine + header.newCount;
  let at = start;
  while (at < text.length && (oldLine < oldEnd || newLine < newEnd)) {
    const marker = text.charCodeAt(at);
    const end = text.indexOf("\n", at);
    const content = text.slice(at + 1, end);
    if (marker === space) {
      lines.push({ kind: "context", text: content, oldLine: oldLine++, newLine: newLine++ });
    } else if (marker === plus) lines.push({ kind: "add", text: content, newLine: newLine++ });
    else if (marker === minus) lines.push({ kind: "remove", text: content, oldLine: oldLine++ });
    else return -1;
    at = end + 1;
  }
  return oldLine === oldEnd && newLine === newEnd ? at : -1;
}

import type { DiffLine, HunkHeader } from "@plandiff/core";
import { markerOf } from "./line-kinds.ts";
import { type Reader, report } from "./reader.ts";

/** Running totals over the hunks of one file. */
export interface Progress {
  /** The first line on each side that the next hunk may show. */
  old: number;
  new: number;
  added: number;
  removed: number;
  /** The hunk before has a `\ No newline` mark. */
  ended: boolean;
}

/**
 * Turns the lines from the cursor up to `end` into a hunk's body, numbered if there is a header.
 * A line with no marker, which has been reported by now, is taken for context.
 */
export function readHunkLines(
  reader: Reader,
  progress: Progress,
  end: number,
  header?: HunkHeader,
): DiffLine[] {
  const { lines } = reader;
  const body = new Array<DiffLine>(end - reader.index);
  let length = 0;
  progress.ended = false;
  let oldLine = header?.oldStart ?? 0;
  let newLine = header?.newStart ?? 0;

  for (let index = reader.index; index < end; index++) {
    const raw = lines[index] ?? "";
    const marker = markerOf(raw);
    if (marker === "no-newline") {
      markNoNewline(reader, index, end, body[length - 1]);
      progress.ended ||= body[length - 1]?.noNewline === true;
      continue;
    }
    const cr = reader.hasCrs && raw.endsWith("\r");
    const text = raw.slice(marker === "none" ? 0 : 1, cr ? -1 : raw.length);
    let line: DiffLine;
    if (marker === "add") {
      progress.added++;
      line = header ? { kind: marker, text, newLine: newLine++ } : { kind: marker, text };
    } else if (marker === "remove") {
      progress.removed++;
      line = header ? { kind: marker, text, oldLine: oldLine++ } : { kind: marker, text };
    } else if (header) {
      line = { kind: "context", text, oldLine: oldLine++, newLine: newLine++ };
    } else {
      line = { kind: "context", text };
    }
    if (cr) line.cr = true;
    body[length++] = line;
  }
  if (length < body.length) body.length = length;
  reader.index = end;
  return body;
}

function markNoNewline(
  reader: Reader,
  index: number,
  end: number,
  line: DiffLine | undefined,
): void {
  if (!line || markerOf(reader.lines[index - 1]) === "no-newline") {
    report(reader, index, {
      rule: "diff-line",
      message:
        "Found a `\\ No newline` mark that follows no line, expected it straight after a file's last line",
    });
  } else if (sideContinues(reader, index + 1, end, line.kind)) {
    report(reader, index, {
      rule: "diff-line",
      message:
        "Found a `\\ No newline` mark with more of the file after it, expected it only after a file's last line",
    });
  } else {
    line.noNewline = true;
  }
}

function sideContinues(
  reader: Reader,
  start: number,
  end: number,
  kind: DiffLine["kind"],
): boolean {
  for (let index = start; index < end; index++) {
    const marker = markerOf(reader.lines[index]);
    const otherSide = (marker === "add" || marker === "remove") && marker !== kind;
    if (marker !== "no-newline" && (kind === "context" || !otherSide)) return true;
  }
  return false;
}

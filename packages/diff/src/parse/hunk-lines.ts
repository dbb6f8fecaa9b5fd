import type { DiffLine, HunkHeader } from "../model.ts";
import { markerOf } from "./line-kinds.ts";
import { type Reader, report } from "./reader.ts";

/**
 * Turns the lines from the cursor up to `end` into a hunk's body, numbered if there is a header.
 * A line with no marker, which has been reported by now, is taken for context.
 */
export function readHunkLines(reader: Reader, end: number, header?: HunkHeader): DiffLine[] {
  const body: DiffLine[] = [];
  let oldLine = header?.oldStart ?? 0;
  let newLine = header?.newStart ?? 0;

  for (let index = reader.index; index < end; index++) {
    const raw = reader.lines[index] ?? "";
    const marker = markerOf(raw);
    if (marker === "no-newline") {
      markNoNewline(reader, index, end, body.at(-1));
      continue;
    }
    const cr = raw.endsWith("\r");
    const text = raw.slice(marker === "none" ? 0 : 1, cr ? -1 : raw.length);
    let line: DiffLine;
    if (marker === "add") {
      line = header ? { kind: marker, text, newLine: newLine++ } : { kind: marker, text };
    } else if (marker === "remove") {
      line = header ? { kind: marker, text, oldLine: oldLine++ } : { kind: marker, text };
    } else if (header) {
      line = { kind: "context", text, oldLine: oldLine++, newLine: newLine++ };
    } else {
      line = { kind: "context", text };
    }
    if (cr) line.cr = true;
    body.push(line);
  }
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

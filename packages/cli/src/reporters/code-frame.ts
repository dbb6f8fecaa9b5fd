import { type BabelCodeFrameOptions, codeFrameColumns } from "@babel/code-frame";
import type { Problem } from "@plandiff/core";
import stringWidth from "string-width";
import { printableSource } from "../terminal.ts";

const linesAround = 2;
const maxLineLength = 120;
const charactersBefore = 40;

/**
 * The source around a place, with carets under its first line. Long lines are cut to the part
 * around the place. Returns `undefined` if the place is outside the text.
 */
export function codeFrame(
  lines: readonly string[],
  { start, end }: Problem["place"],
): string | undefined {
  const line = lines[start.line - 1];
  if (line === undefined) return undefined;
  const from = start.column - 1;
  const to = end.line === start.line ? end.column - 1 : line.length;
  const left =
    line.length > maxLineLength && from > maxLineLength - charactersBefore
      ? from - charactersBefore
      : 0;
  const right = left + maxLineLength;

  // Carets are placed by display width, which can differ from the string's length.
  const columnOf = (index: number): number =>
    1 + stringWidth(visiblePart(line.slice(0, Math.min(index, right)), left));
  const place = {
    start: { line: start.line, column: columnOf(from) },
    end: { line: start.line, column: columnOf(to) },
  };
  const startLine = Math.max(start.line - linesAround, 1);
  const excerpt = lines
    .slice(startLine - 1, start.line + linesAround)
    .map((text) => visiblePart(text, left).padEnd(place.start.column));
  const options = { startLine, linesAbove: linesAround, linesBelow: linesAround };
  return codeFrameColumns(excerpt.join("\n"), place, options as BabelCodeFrameOptions).replace(
    / +$/gm,
    "",
  );
}

/** The part of a line that starts at `left`, as it is printed. */
function visiblePart(line: string, left: number): string {
  const right = left + maxLineLength;
  const part = line.slice(left, right).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  const text = printableSource(part).replaceAll("\t", "    ");
  return `${left > 0 && line ? "…" : ""}${text}${line.length > right ? "…" : ""}`;
}

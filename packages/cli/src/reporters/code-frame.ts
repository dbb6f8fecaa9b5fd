import { type BabelCodeFrameOptions, codeFrameColumns } from "@babel/code-frame";
import { type Problem, revealHidden } from "@plandiff/core";
import stringWidth from "string-width";

const linesAround = 2;
const longestLine = 120;
const leadIn = 40;

/**
 * The source around a place, with carets under the first line of it. Long lines are cut to the
 * part that matters. Gives nothing for a place outside the lines.
 */
export function codeFrame(
  lines: readonly string[],
  { start, end }: Problem["place"],
): string | undefined {
  const line = lines[start.line - 1];
  if (line === undefined) return undefined;
  const from = start.column - 1;
  const to = end.line === start.line ? end.column - 1 : line.length;
  const left = line.length > longestLine && from > longestLine - leadIn ? from - leadIn : 0;
  const right = left + longestLine;

  // Carets go by the width on the screen, which is not the length of the string.
  const columnOf = (index: number): number =>
    1 + stringWidth(show(line.slice(0, Math.min(index, right)), left));
  const place = {
    start: { line: start.line, column: columnOf(from) },
    end: { line: start.line, column: columnOf(to) },
  };
  const startLine = Math.max(start.line - linesAround, 1);
  const excerpt = lines
    .slice(startLine - 1, start.line + linesAround)
    .map((text) => show(text, left).padEnd(place.start.column));
  const options = { startLine, linesAbove: linesAround, linesBelow: linesAround };
  return codeFrameColumns(excerpt.join("\n"), place, options as BabelCodeFrameOptions).replace(
    / +$/gm,
    "",
  );
}

/** The part of a line that starts at `left`, as it is printed. */
function show(line: string, left: number): string {
  const right = left + longestLine;
  const part = line.slice(left, right).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  const text = revealHidden(part).replaceAll("\t", "    ");
  return `${left > 0 && line ? "…" : ""}${text}${line.length > right ? "…" : ""}`;
}

import type { ViewLine } from "@plandiff/core";

/** The line endings that a block uses. */
export type LineEndings = "lf" | "crlf" | "mixed";

/** Tells whether CRLF is worth a mark on each line, one badge, or no mention. */
export function lineEndings(hunks: { lines: ViewLine[] }[]): LineEndings {
  if (!hunks.some(({ lines }) => lines.some((line) => line.cr))) return "lf";
  const hasLf = hunks.some(({ lines }) => lines.some((line) => !line.cr && !line.noNewline));
  return hasLf ? "mixed" : "crlf";
}

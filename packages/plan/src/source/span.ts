import type { Nodes } from "mdast";

/** A range of the source, as offsets. The end is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** A node's range in the source. A node that another plugin created has none, and gets offset 0. */
export function spanOf(node: Pick<Nodes, "position">): Span {
  return { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 };
}

/** The offset at which the line around `offset` starts. Markdown ends a line at LF, CRLF or CR. */
export function lineStart(source: string, offset: number): number {
  let start = offset;
  while (start > 0 && source[start - 1] !== "\n" && source[start - 1] !== "\r") start--;
  return start;
}

const lineEnding = /[\r\n]/g;

/** The offset of the next line ending, or of the end of the source. */
export function lineEnd(source: string, offset: number): number {
  lineEnding.lastIndex = offset;
  return lineEnding.test(source) ? lineEnding.lastIndex - 1 : source.length;
}

/** The offset at which the line after the one around `offset` starts. */
export function nextLineStart(source: string, offset: number): number {
  const end = lineEnd(source, offset);
  return Math.min(source.length, end + (source.startsWith("\r\n", end) ? 2 : 1));
}

/** The offset of a line and column, both counted from 1. */
export function offsetOf(source: string, line: number, column: number): number {
  let start = 0;
  for (let passed = 1; passed < line; passed++) start = nextLineStart(source, start);
  return Math.min(lineEnd(source, start), start + column - 1);
}

/** The index of the last of the ascending `values` that is at most `target`, or -1. */
export function lastAtMost(values: readonly number[], target: number): number {
  let low = 0;
  let high = values.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((values[middle] ?? 0) <= target) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

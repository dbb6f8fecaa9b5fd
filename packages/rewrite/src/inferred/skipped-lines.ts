import type { DiffLine } from "@plandiff/core";
import type { TextFile } from "@plandiff/verify";

const commentOrBlank = /^\s*(?:$|\/\/|\/\*|\*(?:\s|\/|$)|#(?:\s|$)|--\s|<!--|\{\/\*)/;

/** Whether a line is empty, or starts as a comment does in one of the common languages. */
export function isCommentOrBlank(text: string): boolean {
  return commentOrBlank.test(text);
}

/**
 * A hunk with the comments and empty lines that its context leaves out, if it then fits at exactly
 * one place. None may lie where lines are only added, or among removed lines, since the change
 * could then be read in two ways.
 */
export function withSkippedLines<Line extends DiffLine>(
  lines: readonly Line[],
  file: TextFile,
  fitsAt: (line: Line, at: number) => boolean,
  toContext: (text: string) => Line,
): Line[] | undefined {
  const fillFrom = (start: number): Line[] | "unclear" | undefined => {
    const filled: Line[] = [];
    let at = start;
    let isClear = true;
    let above: Line | undefined;
    for (const line of lines) {
      if (line.kind !== "add") {
        const isInsertion = above?.kind === "context" && filled.at(-1)?.kind === "add";
        for (; !fitsAt(line, at); at++) {
          const text = file.lines[at]?.text;
          if (!above || text === undefined || !isCommentOrBlank(text)) return undefined;
          if (isInsertion || (above.kind === "remove" && line.kind === "remove")) isClear = false;
          filled.push(toContext(text));
        }
        above = line;
        at++;
      }
      filled.push(line);
    }
    return isClear ? filled : "unclear";
  };

  let found: Line[] | undefined;
  for (const start of file.lines.keys()) {
    const filled = fillFrom(start);
    if (filled === "unclear" || (filled && found)) return undefined;
    found ??= filled;
  }
  return found;
}

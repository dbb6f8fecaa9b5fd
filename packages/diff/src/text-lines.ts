import type { DiffLine, Side, TextLine } from "@plandiff/core";

/** Each line of a text, with its ending. */
export function rawLines(text: string): string[] {
  return text.match(/[^\n]+\n?|\n/g) ?? [];
}

/** Takes a line's ending off it. */
export function toTextLine(raw: string): TextLine {
  const ended = raw.endsWith("\n");
  const content = ended ? raw.slice(0, -1) : raw;
  const line: TextLine = content.endsWith("\r")
    ? { text: content.slice(0, -1), cr: true }
    : { text: content };
  if (!ended) line.noNewline = true;
  return line;
}

/** A file's lines. `joinLines` gives the text back exactly. */
export function splitLines(text: string): TextLine[] {
  return rawLines(text).map(toTextLine);
}

/** The text of a file with these lines. */
export function joinLines(lines: readonly TextLine[]): string {
  return lines
    .map(({ text, cr, noNewline }) => `${text}${cr ? "\r" : ""}${noNewline ? "" : "\n"}`)
    .join("");
}

/** The lines of a hunk that one side has. */
export function sideLines<Line extends DiffLine>(lines: readonly Line[], side: Side): Line[] {
  const absent = side === "old" ? "add" : "remove";
  return lines.filter((line) => line.kind !== absent);
}

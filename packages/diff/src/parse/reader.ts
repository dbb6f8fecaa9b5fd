import { assertText, createProblem, type Finding, type Problem } from "@plandiff/core";

/** A cursor over the lines of a diff, which collects the problems met on the way. */
export interface Reader {
  readonly text: string;
  readonly lines: readonly string[];
  /** Whether there is a CR anywhere. If not, the end of each line need not be checked. */
  readonly hasCrs: boolean;
  index: number;
  readonly problems: Problem[];
  /** Built on the first problem, since a valid diff needs no offsets. */
  lineStarts?: number[];
}

const crlfHeader =
  /^[\r\n]*(?:@@|diff |index |Index: |commit |From |--- [^\n]*\n\+\+\+ )[^\n]*\r\n/;

/** Starts at the first line. Only LF ends a line. */
export function createReader(text: string): Reader {
  assertText(text, "diff");
  const content = text.slice(bomLength(text));
  let lines = content.split("\n");
  if (lines.at(-1) === "") lines.pop();
  const hasCrs = content.includes("\r");
  // No tool ends a header in CR, so the CRs come from how the text was saved, not from the file.
  if (hasCrs && crlfHeader.test(content)) lines = lines.map(withoutCr);
  return { text, lines, hasCrs, index: 0, problems: [] };
}

function bomLength(text: string): number {
  return text.startsWith("\ufeff") ? 1 : 0;
}

/** The line without a final CR. */
export function withoutCr(line: string): string {
  return line.endsWith("\r") ? line.slice(0, -1) : line;
}

/** A header line without the spaces and tabs that an editor or a paste has left at its end. */
export function withoutPadding(line: string): string {
  let end = line.endsWith("\r") ? line.length - 1 : line.length;
  while (end > 0 && (line[end - 1] === " " || line[end - 1] === "\t")) end--;
  return line.slice(0, end);
}

/** The index of the first line from `index` on that is not empty. */
export function skipEmpty(lines: readonly string[], index: number): number {
  let next = index;
  while (lines[next] === "" || lines[next] === "\r") next++;
  return next;
}

/** The offsets at which a line starts and ends, without its line ending. */
export function lineSpan(reader: Reader, index: number): { start: number; end: number } {
  if (!reader.lineStarts) {
    reader.lineStarts = [bomLength(reader.text)];
    for (let at = reader.text.indexOf("\n"); at >= 0; at = reader.text.indexOf("\n", at + 1)) {
      reader.lineStarts.push(at + 1);
    }
  }
  const start = reader.lineStarts[index] ?? 0;
  return { start, end: start + withoutCr(reader.lines[index] ?? "").length };
}

/** Records a problem that covers one whole line. */
export function report(reader: Reader, index: number, finding: Finding): void {
  const { start, end } = lineSpan(reader, index);
  const line = index + 1;
  reader.problems.push(
    createProblem(finding, {
      start: { line, column: 1, offset: start },
      end: { line, column: end - start + 1, offset: end },
    }),
  );
}

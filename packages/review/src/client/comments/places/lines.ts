import { linesOffset, searchableLines, surroundingsAt } from "@plandiff/comments/viewer";
import type { Side } from "@plandiff/core";
import { plural } from "@plandiff/core";
import { codeText, type FigureLine, figureLines, figuresIn } from "@plandiff/html/viewer";
import type { Anchor } from "../../../comments/protocol.ts";
import { type PageDiff, page } from "./page.ts";

export type LinesAnchor = Extract<Anchor, { type: "lines" }>;

/** Some lines of a diff. `first` and `last` count from 0 among its own lines of one side. */
export interface Lines {
  diff: PageDiff;
  side: Side;
  first: number;
  last: number;
}

/** Context that the reader asked for takes no comments. */
export function takesComments({ cell }: FigureLine): boolean {
  return !cell.classList.contains("live-extra");
}

/** The code cells of one side of a diff. There are none until it has been loaded. */
export function cellsOf({ element }: PageDiff, side: Side): HTMLElement[] {
  return figuresIn(element)
    .flatMap((figure) => figureLines(figure, side))
    .filter(takesComments)
    .map(({ cell }) => cell);
}

export function cellsIn({ diff, side, first, last }: Lines): HTMLElement[] {
  return cellsOf(diff, side).slice(first, last + 1);
}

/** One side of all the diffs of a file, as the server searches it, with a row for each line. */
function searched(path: string, side: Side): { text: string; rows: (Lines | undefined)[] } {
  const rows: (Lines | undefined)[] = [];
  const texts: string[] = [];
  for (const diff of page.diffs.filter((each) => each.path === path)) {
    if (rows.length > 0) {
      rows.push(undefined);
      texts.push("\0");
    }
    for (const [index, cell] of cellsOf(diff, side).entries()) {
      rows.push({ diff, side, first: index, last: index });
      texts.push(codeText(cell));
    }
  }
  return { text: searchableLines(texts), rows };
}

/** The anchor of a new thread on some lines. */
export function anchorOfLines(lines: Lines): LinesAnchor {
  const { diff, side, first } = lines;
  const { text, rows } = searched(diff.path, side);
  const row = rows.findIndex((each) => each?.diff.id === diff.id && each.first === first);
  const at = text.split("\n", row + 1).join("\n").length;
  const quote = cellsIn(lines).map(codeText);
  const around = surroundingsAt(text, searchableLines(quote), at);
  return { type: "lines", path: diff.path, side, quote, ...around };
}

/** Finds an anchor among the lines that have been loaded. */
export function findLines(anchor: LinesAnchor): Lines | undefined {
  const { text, rows } = searched(anchor.path, anchor.side);
  const at = linesOffset(text, anchor);
  const start = at === undefined ? undefined : rows[text.slice(0, at).split("\n").length - 1];
  return start && { ...start, last: start.first + anchor.quote.length - 1 };
}

/** Whether some cells hold what an anchor quotes. */
export function haveQuote(cells: readonly Element[], { quote }: LinesAnchor): boolean {
  return cells.length > 0 && searchableLines(cells.map(codeText)) === searchableLines(quote);
}

/** "Line 3", "Old lines 3-5", or for a diff without numbers, "3 lines". */
export function describeLines(side: Side, count: number, start?: number, end?: number): string {
  if (start === undefined) return plural(count, side === "old" ? "old line" : "line");
  const noun = side === "old" ? "Old line" : "Line";
  return count === 1 ? `${noun} ${start}` : `${noun}s ${start}-${end}`;
}

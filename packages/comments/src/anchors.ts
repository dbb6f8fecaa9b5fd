import type { Side } from "@plandiff/core";
import {
  linesOffset,
  placesOf,
  proseOffset,
  searchableLines,
  searchableProse,
  surroundingsAt,
} from "./find-quote.ts";
import type { Anchor } from "./review-file.ts";
import { diffsOf, type LineRow, rowAt, searchLines, searchProse } from "./searched.ts";
import type { Subject } from "./subject.ts";

/** Where a thread is now. `planLine` is the line of the plan's own text. */
export type Location = { planLine?: number } & (
  | { type: "review" | "outdated" }
  | ProseLocation
  | { type: "file"; diff: string; path: string }
  | LinesLocation
);

interface ProseLocation {
  type: "prose";
  /** If its line has the quote more than once, which one it is, counting from 1. */
  occurrence?: { number: number; of: number };
}

/** Which lines of a file a quote has. */
export interface LineRange {
  /** The file's line numbers, if the diff has any. */
  start?: number;
  end?: number;
  /** If the diff leaves out lines within the quote, the index of each quoted line below such a gap. */
  gaps?: number[];
}

/** Some lines of a diff. `first` and `last` count from 0 among the lines that it shows of a side. */
export interface LinesLocation extends LineRange {
  type: "lines";
  diff: string;
  path: string;
  side: Side;
  first: number;
  last: number;
  /** Whether the diff adds all of them. Only such lines can take a suggestion. */
  areAdded: boolean;
}

type LinesAnchor = Extract<Anchor, { type: "lines" }>;

/** Finds what a thread is on, in the revision at hand. */
export function locate(anchor: Anchor, subject: Subject): Location {
  switch (anchor.type) {
    case "review":
      return { type: "review" };
    case "file": {
      const [diff] = diffsOf(anchor.path, subject);
      const entry = subject.entries?.find(({ path }) => path === anchor.path);
      if (entry && (anchor.listed || !diff)) {
        return { type: "file", diff: entry.id, path: entry.path, planLine: entry.planLine };
      }
      return diff
        ? { type: "file", diff: diff.id, path: diff.path, planLine: diff.planLine?.() }
        : outdated;
    }
    case "prose":
      return locateProse(anchor, subject);
    case "lines":
      return locateLines(anchor, subject);
  }
}

const outdated: Location = { type: "outdated" };

/**
 * Records what stands around a new thread's quote. A page knows only what it has loaded, so it says
 * where it saw the lines, and its own surroundings count only if the text has changed since.
 */
export function pin(
  anchor: Anchor,
  subject: Subject,
  seen?: { diff: string; first: number },
): Anchor {
  if (anchor.type === "prose") {
    const [{ text }, quote] = [searchProse(subject), searchableProse(anchor.quote)];
    const at = proseOffset(text, anchor);
    return at === undefined
      ? anchor
      : { type: "prose", quote: anchor.quote, ...surroundingsAt(text, quote, at) };
  }
  if (anchor.type !== "lines") return anchor;
  const { path, side } = anchor;
  const searched = searchLines(subject, path, side);
  const { text, rows, starts, isOwn } = searched;
  if (!isOwn) return anchor;
  const quote = searchableLines(anchor.quote);
  const row = rows.findIndex((each) => each?.diff.id === seen?.diff && each?.index === seen?.first);
  const asSeen = seen && placesOf(text, quote).find((at) => at === starts[row]);
  const at = asSeen ?? linesOffset(text, anchor);
  if (at === undefined) return anchor;
  const first = rowAt(searched, at);
  const range = rangeOf(rows.slice(first, first + anchor.quote.length), side);
  const written = range.start === undefined ? undefined : { ...range };
  return {
    type: "lines",
    path,
    side,
    quote: anchor.quote,
    ...surroundingsAt(text, quote, at),
    written,
  };
}

function locateProse(anchor: Extract<Anchor, { type: "prose" }>, subject: Subject): Location {
  const searched = searchProse(subject);
  const { text, rows, starts } = searched;
  const at = proseOffset(text, anchor);
  if (at === undefined) return outdated;
  const planLine = rows[rowAt(searched, at)] as number;
  const [from = 0, to = text.length] = [
    starts[rows.indexOf(planLine)],
    starts[rows.lastIndexOf(planLine) + 1],
  ];
  const onLine = placesOf(text, searchableProse(anchor.quote)).filter(
    (place) => place >= from && place < to,
  );
  const occurrence =
    onLine.length > 1 ? { number: onLine.indexOf(at) + 1, of: onLine.length } : undefined;
  return { type: "prose", planLine, occurrence };
}

function locateLines(anchor: LinesAnchor, subject: Subject): Location {
  const { path, side, quote } = anchor;
  const searched = searchLines(subject, path, side);
  const { text, rows, isOwn } = searched;
  const at = linesOffset(text, anchor);
  if (at === undefined) return outdated;
  // A rebase may have renamed the file. In another file, the quote alone is too little to go by.
  if (!isOwn && !hasSameNeighbour(text, searchableLines(quote), at, anchor)) return outdated;

  const row = rowAt(searched, at);
  const covered = rows.slice(row, row + quote.length);
  const [first, last] = [covered[0], covered.at(-1)];
  if (!first || !last) return outdated;
  return {
    type: "lines",
    diff: first.diff.id,
    path: first.diff.path,
    side,
    first: first.index,
    last: last.index,
    ...rangeOf(covered, side),
    areAdded: covered.every((each) => each?.line.kind === "add"),
    planLine: first.diff.planLine?.(first.line),
  };
}

function hasSameNeighbour(
  text: string,
  quote: string,
  at: number,
  { before, after }: LinesAnchor,
): boolean {
  const [above, below] = [before.split("\n").at(-1) ?? "", after.split("\n")[0] ?? ""];
  return (
    (/\w/.test(above) && text.endsWith(above, at)) ||
    (/\w/.test(below) && text.startsWith(below, at + quote.length))
  );
}

function rangeOf(rows: readonly (LineRow | undefined)[], side: Side): LineRange {
  const numbers = rows.map((row) => row?.line[`${side}Line`]);
  const gaps = [...rows.keys()].slice(1).filter((index) => {
    const [above, below] = [numbers[index - 1], numbers[index]];
    if (above !== undefined && below !== undefined) return below !== above + 1;
    const [upper, lower] = [rows[index - 1], rows[index]];
    return upper?.diff.hunkOf?.(upper.line) !== lower?.diff.hunkOf?.(lower.line);
  });
  return { start: numbers[0], end: numbers.at(-1), gaps: gaps.length > 0 ? gaps : undefined };
}

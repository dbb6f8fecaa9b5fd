import type { DiffLine, Side } from "@plandiff/core";
import { sideLines } from "@plandiff/diff";
import {
  areSameLines,
  findQuote,
  isSameProse,
  placesOf,
  searchableLines,
  searchableProse,
  surroundingsAt,
} from "./find-quote.ts";
import type { Anchor } from "./review-file.ts";
import type { ShownDiff, Subject } from "./subject.ts";

/** Where a thread is now. `planLine` is the line of the plan's own text. */
export type Location = { planLine?: number } & (
  | { type: "review" | "prose" | "outdated" }
  | { type: "file"; diff: string; path: string }
  | LinesLocation
);

/** Some lines of a diff. `first` and `last` count from 0 among the lines that it shows of a side. */
export interface LinesLocation {
  type: "lines";
  diff: string;
  path: string;
  side: Side;
  first: number;
  last: number;
  /** The file's line numbers, if the diff has any. */
  start?: number;
  end?: number;
  /** Whether the diff adds all of them. Only such lines can take a suggestion. */
  areAdded: boolean;
}

type LinesAnchor = Extract<Anchor, { type: "lines" }>;

/** One side of some diffs as one text to search, with a row for each of its lines. */
interface Searched {
  text: string;
  rows: ({ diff: ShownDiff; index: number; line: DiffLine } | undefined)[];
}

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
    case "prose": {
      const [text, quote] = [proseOf(subject), searchableProse(anchor.quote)];
      const at = findQuote(text, quote, anchor);
      if (at === undefined || !isSameProse(text, quote, at, anchor)) return outdated;
      return { type: "prose", planLine: proseLineAt(subject, at) };
    }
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
    const [text, quote] = [proseOf(subject), searchableProse(anchor.quote)];
    const at = findQuote(text, quote, anchor);
    return at === undefined
      ? anchor
      : { type: "prose", quote: anchor.quote, ...surroundingsAt(text, quote, at) };
  }
  if (anchor.type !== "lines") return anchor;
  const { path, side } = anchor;
  const { text, rows } = search(diffsOf(path, subject), side);
  const quote = searchableLines(anchor.quote);
  const row = rows.findIndex((each) => each?.diff.id === seen?.diff && each?.index === seen?.first);
  const asSeen = seen && placesOf(text, quote).find((at) => at === offsetOfRow(text, row));
  const at = asSeen ?? findQuote(text, quote, anchor);
  return at === undefined
    ? anchor
    : { type: "lines", path, side, quote: anchor.quote, ...surroundingsAt(text, quote, at) };
}

function locateLines(anchor: LinesAnchor, subject: Subject): Location {
  const { side } = anchor;
  const own = diffsOf(anchor.path, subject);
  const { text, rows } = search(own.length > 0 ? own : subject.diffs, side);
  const quote = searchableLines(anchor.quote);
  const at = findQuote(text, quote, anchor);
  if (at === undefined || !areSameLines(text, quote, at, anchor)) return outdated;
  // A rebase may have renamed the file. In another file, the quote alone is too little to go by.
  if (own.length === 0 && !hasSameNeighbour(text, quote, at, anchor)) return outdated;

  const row = text.slice(0, at).split("\n").length - 1;
  const covered = rows.slice(row, row + anchor.quote.length);
  const [first, last] = [covered[0], covered.at(-1)];
  if (!first || !last) return outdated;
  return {
    type: "lines",
    diff: first.diff.id,
    path: first.diff.path,
    side,
    first: first.index,
    last: last.index,
    start: first.line[`${side}Line`],
    end: last.line[`${side}Line`],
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

function diffsOf(path: string, { diffs }: Subject): ShownDiff[] {
  const named = diffs.filter((diff) => diff.path === path);
  return named.length > 0 ? named : diffs.filter((diff) => diff.oldPath === path);
}

function search(diffs: readonly ShownDiff[], side: Side): Searched {
  // A row that no quote has stands between two diffs.
  const rows = diffs.flatMap((diff, at) => [
    ...(at > 0 ? [undefined] : []),
    ...sideLines(diff.lines(), side).map((line, index) => ({ diff, index, line })),
  ]);
  return { text: searchableLines(rows.map((row) => row?.line.text ?? "\0")), rows };
}

/** The offset of the line break above a row. */
function offsetOfRow(text: string, row: number): number {
  let at = -1;
  for (let passed = 0; passed <= row; passed++) at = text.indexOf("\n", at + 1);
  return at;
}

function proseOf({ prose }: Subject): string {
  return searchableProse(prose.map(({ text }) => text).join(""));
}

function proseLineAt({ prose }: Subject, offset: number): number | undefined {
  let left = offset;
  for (const { text, line } of prose) {
    for (const [index, part] of text.split("\n").entries()) {
      left -= searchableProse(part).length;
      if (left < 0) return line + index;
    }
  }
  return undefined;
}

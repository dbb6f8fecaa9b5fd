import type { DiffLine, Side } from "@plandiff/core";
import { sideLines } from "@plandiff/diff";
import { searchableLines, searchableProse } from "./find-quote.ts";
import type { ShownDiff, Subject } from "./subject.ts";

/** A part of a subject as one text to search. Each row starts at its offset in `starts`. */
export interface Searched<Row> {
  text: string;
  rows: Row[];
  starts: number[];
}

/** A line of a diff, and its place among the lines of one side. */
export interface LineRow {
  diff: ShownDiff;
  index: number;
  line: DiffLine;
}

/** One side of a file's diffs. If the subject has none of that file, they are all of its diffs. */
type SearchedLines = Searched<LineRow | undefined> & { isOwn: boolean };

// Every thread searches the same few texts, so each is made once for a subject.
const proseTexts = new WeakMap<Subject, Searched<number>>();
const lineTexts = new WeakMap<Subject, Map<string, SearchedLines>>();

/** The diffs of a file, which may have been renamed. */
export function diffsOf(path: string, { diffs }: Subject): ShownDiff[] {
  const named = diffs.filter((diff) => diff.path === path);
  return named.length > 0 ? named : diffs.filter((diff) => diff.oldPath === path);
}

/** A subject's prose. Each row is the number of a line of the plan. */
export function searchProse(subject: Subject): Searched<number> {
  return cached(proseTexts, subject, () => {
    const searched: Searched<number> = { text: "", rows: [], starts: [] };
    for (const { text, line } of subject.prose) {
      for (const [index, part] of text.split("\n").entries()) {
        searched.rows.push(line + index);
        searched.starts.push(searched.text.length);
        searched.text += searchableProse(part);
      }
    }
    return searched;
  });
}

/** The lines in which to look for a thread on a file. A row starts at the line break above it. */
export function searchLines(subject: Subject, path: string, side: Side): SearchedLines {
  const own = diffsOf(path, subject);
  const isOwn = own.length > 0;
  const texts = cached(lineTexts, subject, () => new Map<string, SearchedLines>());
  return cached(texts, isOwn ? `${side}:${path}` : side, () => {
    // A row that no quote has stands between two diffs.
    const rows = (isOwn ? own : subject.diffs).flatMap((diff, at) => [
      ...(at > 0 ? [undefined] : []),
      ...sideLines(diff.lines(), side).map((line, index) => ({ diff, index, line })),
    ]);
    const text = searchableLines(rows.map((row) => row?.line.text ?? "\0"));
    return { text, rows, starts: [...text.matchAll(/\n/g)].map(({ index }) => index), isOwn };
  });
}

/** The index of the row that an offset is in. */
export function rowAt({ starts }: Searched<unknown>, offset: number): number {
  return starts.findLastIndex((start) => start <= offset);
}

function cached<Key, Value>(
  cache: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}

import type { TextLine } from "@plandiff/core";

/** Some lines to look for in a file. Places are indexes into `file`. */
export interface Search {
  file: readonly TextLine[];
  wanted: readonly TextLine[];
  /** Whether LF and CRLF count as different. */
  exactEndings: boolean;
}

const indexes = new WeakMap<readonly TextLine[], Map<string, number[]>>();

function placesOf(file: readonly TextLine[], { text }: TextLine): readonly number[] {
  let index = indexes.get(file);
  if (!index) {
    index = new Map();
    for (const [at, line] of file.entries()) {
      const key = line.text.trim();
      const places = index.get(key);
      if (places) places.push(at);
      else index.set(key, [at]);
    }
    indexes.set(file, index);
  }
  return index.get(text.trim()) ?? [];
}

/** Whether the file has the wanted line `index` where it would be if the first were at `at`. */
export function hasLine(
  { file, wanted, exactEndings }: Search,
  at: number,
  index: number,
): boolean {
  const found = file[at + index];
  const line = wanted[index];
  return (
    found !== undefined &&
    found.text === line?.text &&
    found.noNewline === line.noNewline &&
    (!exactEndings || found.cr === line.cr)
  );
}

/** The index of the first wanted line that the file does not have from `at`, or -1. */
export function firstDifference(search: Search, at: number): number {
  return search.wanted.findIndex((_, index) => !hasLine(search, at, index));
}

/** Whether the file has all the wanted lines from `at`. */
export function matchesAt(search: Search, at: number): boolean {
  const { file, wanted } = search;
  if (at < 0 || at + wanted.length > file.length) return false;
  return firstDifference(search, at) < 0;
}

// Each diff of a file leaves a new version, and an index costs more than a few short searches do.
const searchCounts = new WeakMap<readonly TextLine[], number>();
const fewSearches = 8;
const fewLines = 50;

/** Every place from which the file has the wanted lines, in order. There is none for no lines. */
export function findLines(search: Search): number[] {
  const { file, wanted } = search;
  const count = (searchCounts.get(file) ?? 0) + 1;
  searchCounts.set(file, count);
  if (count <= fewSearches && wanted.length > 0 && wanted.length <= fewLines) {
    const found: number[] = [];
    for (let at = 0; at < file.length; at++) {
      if (file[at]?.text === wanted[0]?.text && matchesAt(search, at)) found.push(at);
    }
    return found;
  }

  let rarest: { index: number; places: readonly number[] } | undefined;
  for (const [index, line] of search.wanted.entries()) {
    const places = placesOf(search.file, line);
    if (!rarest || places.length < rarest.places.length) rarest = { index, places };
  }
  const { index = 0, places = [] } = rarest ?? {};
  return places.map((at) => at - index).filter((at) => matchesAt(search, at));
}

/** A line as common as this, such as a closing brace, says little about where a hunk belongs. */
const tooCommon = 50;

/** Where lines that the file does not have come closest to matching. Ties go to `near`. */
export function closestPlace(search: Search, near: number): number {
  const votes = new Map<number, number>([[near, 0]]);
  for (const [index, line] of search.wanted.entries()) {
    const places = placesOf(search.file, line);
    if (places.length > tooCommon || line.text.trim() === "") continue;
    for (const at of places)
      votes.set(at - index, (votes.get(at - index) ?? 0) + 1 / places.length);
  }
  const ranked = [...votes].sort(
    ([a, aVotes], [b, bVotes]) => bVotes - aVotes || Math.abs(a - near) - Math.abs(b - near),
  );
  const best = ranked[0]?.[0] ?? near;

  // Where the file gained or lost a line midway, most votes may go to the half after it.
  const agreeing = (at: number): number => firstDifference(search, at);
  const nearby = ranked
    .map(([at]) => at)
    .filter((at) => Math.abs(at - best) <= search.wanted.length)
    .slice(0, tooCommon);
  return Math.max(
    0,
    nearby.reduce((a, b) => (agreeing(b) > agreeing(a) ? b : a)),
  );
}

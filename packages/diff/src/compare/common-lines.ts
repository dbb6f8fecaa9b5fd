import { diffArrays } from "diff";

/** A line that is left to match: its index in the file, and a number that stands for its text. */
interface Line {
  index: number;
  id: number;
}

/** For each old line, the index of the matching new line, or -1. */
export type Kept = Int32Array;

/** Search time is quadratic in the number of edits, so a region with more is split instead. */
const maxEdits = 1000;
/** How many steps of search one file may take. A count, unlike a timeout, gives stable results. */
const maxSteps = 4_000_000;

/** Finds a common subsequence of two files. For a small change, it is the longest one. */
export function commonLines(old: readonly string[], next: readonly string[]): Kept {
  const kept: Kept = new Int32Array(old.length).fill(-1);
  // Most of a large file is usually the same at both ends, and need not be numbered.
  const [head, tail] = sameEnds(old, next, (x, y) => x === y);
  for (let n = 0; n < head; n++) kept[n] = n;
  for (let n = 1; n <= tail; n++) kept[old.length - n] = next.length - n;

  const ids = new Map<string, number>();
  const toLines = (texts: readonly string[]): Line[] =>
    texts.slice(head, texts.length - tail).map((text, at) => {
      const id = ids.get(text) ?? ids.size;
      ids.set(text, id);
      return { index: head + at, id };
    });
  const regions: [Line[], Line[]][] = [[toLines(old), toLines(next)]];
  let steps = maxSteps;

  for (let region = regions.pop(); region; region = regions.pop()) {
    const [a, b] = withoutLoners(...keepEnds(kept, ...region));
    if (a.length === 0 || b.length === 0) continue;
    const maxEditLength = Math.min(maxEdits, Math.floor(Math.sqrt(Math.max(0, steps))));
    const edits = keepMost(kept, a, b, maxEditLength);
    steps -= (edits ?? maxEditLength) ** 2 + a.length + b.length;
    if (edits !== undefined || steps <= 0) continue;

    // With no line to split at, the region is replaced whole.
    let [i, j] = [0, 0];
    for (const [anchorA, anchorB] of anchors(a, b)) {
      regions.push([a.slice(i, anchorA + 1), b.slice(j, anchorB + 1)]);
      [i, j] = [anchorA + 1, anchorB + 1];
    }
    if (i > 0) regions.push([a.slice(i), b.slice(j)]);
  }
  return kept;
}

/** How many items two lists share at their start, and how many more at their end. */
function sameEnds<T>(
  a: readonly T[],
  b: readonly T[],
  same: (x: T | undefined, y: T | undefined) => boolean,
): [head: number, tail: number] {
  const shorter = Math.min(a.length, b.length);
  let head = 0;
  while (head < shorter && same(a[head], b[head])) head++;
  let tail = 0;
  while (head + tail < shorter && same(a.at(-1 - tail), b.at(-1 - tail))) tail++;
  return [head, tail];
}

/** Keeps the lines that both start with and end with, and gives what is between. */
function keepEnds(kept: Kept, a: Line[], b: Line[]): [Line[], Line[]] {
  const keep = (x: Line | undefined, y: Line | undefined): boolean => {
    if (!x || x.id !== y?.id) return false;
    kept[x.index] = y.index;
    return true;
  };
  const [head, tail] = sameEnds(a, b, keep);
  return [a.slice(head, a.length - tail), b.slice(head, b.length - tail)];
}

/** A line that only one side has cannot be kept, and would only slow the search. */
function withoutLoners(a: Line[], b: Line[]): [Line[], Line[]] {
  const [inA, inB] = [new Set(a.map(({ id }) => id)), new Set(b.map(({ id }) => id))];
  return [a.filter(({ id }) => inB.has(id)), b.filter(({ id }) => inA.has(id))];
}

/** Matches as many lines as possible, and returns the number of edits, unless that is over the limit. */
function keepMost(kept: Kept, a: Line[], b: Line[], maxEditLength: number): number | undefined {
  if (Math.abs(a.length - b.length) > maxEditLength) return undefined;
  const ids = (lines: Line[]): number[] => lines.map(({ id }) => id);
  const parts = diffArrays(ids(a), ids(b), { maxEditLength });
  if (!parts) return undefined;
  let [i, j, edits] = [0, 0, 0];
  for (const { added, removed, count } of parts) {
    if (added || removed) edits += count;
    else for (let n = 0; n < count; n++) kept[(a[i + n] as Line).index] = (b[j + n] as Line).index;
    if (!added) i += count;
    if (!removed) j += count;
  }
  return edits;
}

/** Where to split. In a file of few distinct lines, only several in a row are unique. */
function anchors(a: Line[], b: Line[]): [number, number][] {
  let best: [number, number][] = [];
  for (const width of [1, 4, 16]) {
    const found = uniqueAnchors(a, b, width);
    if (found.length > best.length) best = found;
    if (best.length * maxEdits > 4 * (a.length + b.length)) break;
  }
  return best;
}

/** The longest chain, in the order of both sides, of `width` lines that each has exactly once. */
function uniqueAnchors(a: Line[], b: Line[], width: number): [number, number][] {
  const onlyPlaces = (lines: Line[]): Map<number, number> => {
    const places = new Map<number, number>();
    for (let at = 0; at + width <= lines.length; at++) {
      // A hash collision only gives a worse split, never a wrong diff.
      let id = 0;
      for (let n = 0; n < width; n++)
        id = (Math.imul(id, 1_000_003) + (lines[at + n] as Line).id) | 0;
      places.set(id, places.has(id) ? -1 : at);
    }
    return places;
  };
  const inB = onlyPlaces(b);
  interface Link {
    pair: [number, number];
    previous?: Link;
  }
  // `tails[n]` ends the run of n + 1 lines that ends earliest in `b`.
  const tails: Link[] = [];
  for (const [id, i] of onlyPlaces(a)) {
    const j = inB.get(id) ?? -1;
    if (i < 0 || j < 0) continue;
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((tails[middle] as Link).pair[1] < j) low = middle + 1;
      else high = middle;
    }
    tails[low] = { pair: [i, j], previous: tails[low - 1] };
  }
  const chain: [number, number][] = [];
  for (let link = tails.at(-1); link; link = link.previous) chain.push(link.pair);
  return chain.reverse();
}

import { type Words, weightBits } from "./words.ts";

/** Lines less alike than this get no word marks, which would cover most of them. */
const minSimilarity = 0.45;
/** One line that replaces one line has no rival, so it need only keep this much of the shorter. */
const minKeptByLoneLine = 0.5;
/** Lines are aligned this many at a time on each side, which keeps the work linear. */
const windowSize = 48;

/** A line's word hashes in sorted order, without white space, and their total weight. */
interface SortedWords {
  words: number[];
  weight: number;
}

/**
 * Pairs removed lines with the added lines that resemble them most, keeping both in order.
 * Returns pairs of indexes.
 */
export function pairLines(removed: readonly Words[], added: readonly Words[]): [number, number][] {
  const left = removed.map(toSortedWords);
  const right = added.map(toSortedWords);
  if (left.length === 1 && right.length === 1) {
    return isLonePair(left[0] as SortedWords, right[0] as SortedWords) ? [[0, 0]] : [];
  }

  const pairs: [number, number][] = [];
  for (let i = 0, j = 0; i < left.length && j < right.length; ) {
    const found = align(left.slice(i, i + windowSize), right.slice(j, j + windowSize));
    for (const [a, b] of found) pairs.push([i + a, j + b]);
    const moreLeft = i + windowSize < left.length;
    const moreRight = j + windowSize < right.length;
    if (!moreLeft && !moreRight) break;
    const [lastLeft, lastRight] = found.at(-1) ?? [-1, -1];
    i += Math.max(lastLeft + 1, moreLeft ? windowSize / 2 : 0);
    j += Math.max(lastRight + 1, moreRight ? windowSize / 2 : 0);
  }
  return pairs;
}

function toSortedWords({ hashes }: Words): SortedWords {
  const words: number[] = [];
  let weight = 0;
  for (const hash of hashes) {
    if ((hash & weightBits) === 0) continue;
    insertSorted(words, hash);
    weight += hash & weightBits;
  }
  return { words, weight };
}

/** A line has a dozen words or so, and for so few this is quicker than any `sort`. */
function insertSorted(sorted: number[], value: number): void {
  let at = sorted.length;
  for (; at > 0 && (sorted[at - 1] as number) > value; at--) sorted[at] = sorted[at - 1] as number;
  sorted[at] = value;
}

/** From 0 to 1. A line that is kept whole inside a longer one still scores well. */
function similarity(a: SortedWords, b: SortedWords): number {
  const least = Math.min(a.weight, b.weight);
  if (least === 0) return a.weight === b.weight ? minSimilarity : 0;
  const shared = sharedWeight(a, b);
  return (0.75 * 2 * shared) / (a.weight + b.weight) + (0.25 * shared) / least;
}

function isLonePair(a: SortedWords, b: SortedWords): boolean {
  if (similarity(a, b) >= minSimilarity) return true;
  const least = Math.min(a.weight, b.weight);
  return least > 0 && sharedWeight(a, b) / least >= minKeptByLoneLine;
}

function sharedWeight(a: SortedWords, b: SortedWords): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.words.length && j < b.words.length; ) {
    const x = a.words[i] ?? 0;
    const y = b.words[j] ?? 0;
    if (x === y) shared += x & weightBits;
    if (x <= y) i++;
    if (y <= x) j++;
  }
  return shared;
}

/** The table that `align` fills, made once. */
const best = new Float64Array((windowSize + 1) ** 2);

/** The in-order pairing with the greatest total similarity. */
function align(left: readonly SortedWords[], right: readonly SortedWords[]): [number, number][] {
  const width = right.length + 1;
  const at = (i: number, j: number): number => best[i * width + j] as number;
  best.fill(0, 0, (left.length + 1) * width);

  for (let i = left.length - 1; i >= 0; i--) {
    for (let j = right.length - 1; j >= 0; j--) {
      const score = similarity(left[i] as SortedWords, right[j] as SortedWords);
      const paired = score >= minSimilarity ? score + at(i + 1, j + 1) : 0;
      best[i * width + j] = Math.max(paired, at(i + 1, j), at(i, j + 1));
    }
  }

  const pairs: [number, number][] = [];
  for (let i = 0, j = 0; at(i, j) > 0; ) {
    const score = similarity(left[i] as SortedWords, right[j] as SortedWords);
    if (score >= minSimilarity && at(i, j) === score + at(i + 1, j + 1)) pairs.push([i++, j++]);
    else if (at(i, j) === at(i + 1, j)) i++;
    else j++;
  }
  return pairs;
}

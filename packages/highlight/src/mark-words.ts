import { changedWord, maxColoredLength, type ViewLine } from "@plandiff/core";
import { changeBlocks } from "@plandiff/diff";
import { pairLines } from "./words/pair-lines.ts";
import { wordRanges } from "./words/word-ranges.ts";
import { splitWords, type Words } from "./words/words.ts";

/** Pairs a hunk's removed and added lines, and merges their changed words into their spans. */
export function markWords(lines: readonly ViewLine[]): void {
  for (const block of changeBlocks(lines)) {
    const removed = block.removed.filter(isShort);
    const added = block.added.filter(isShort);
    if (removed.length === 0 || added.length === 0) continue;
    const before = removed.map((line) => splitWords(line.text));
    const after = added.map((line) => splitWords(line.text));
    for (const [i, j] of pairLines(before, after)) {
      const [oldRanges, newRanges] = wordRanges(before[i] as Words, after[j] as Words);
      mark(removed[i] as ViewLine, oldRanges);
      mark(added[j] as ViewLine, newRanges);
    }
  }
}

function isShort(line: ViewLine): boolean {
  return line.text.length <= maxColoredLength;
}

function mark(line: ViewLine, ranges: readonly number[]): void {
  line.paired = true;
  if (ranges.length === 0) return;
  const tokens = line.spans ?? [line.text.length, 0];
  const spans: number[] = [];
  // `edge` counts the range boundaries passed, so it is odd inside a range.
  for (let token = 0, edge = 0, at = 0; token < tokens.length; ) {
    const tokenEnd = tokens[token] ?? 0;
    const rangeEdge = ranges[edge] ?? Number.POSITIVE_INFINITY;
    const end = Math.min(tokenEnd, rangeEdge);
    if (end > at) spans.push(end, (tokens[token + 1] ?? 0) + (edge % 2 ? changedWord : 0));
    at = end;
    if (end === tokenEnd) token += 2;
    if (end === rangeEdge) edge++;
  }
  line.spans = spans;
}

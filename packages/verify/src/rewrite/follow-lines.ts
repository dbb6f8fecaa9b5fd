import type { TextLine } from "@plandiff/core";
import { commonLines } from "@plandiff/diff";
import { distance } from "fastest-levenshtein";

/** Some lines of a file, by index. The end is exclusive. */
export interface Range {
  start: number;
  end: number;
}

/** The share of its characters that an edited line must keep to count as the same line. */
const minSimilarity = 0.6;
/** An edited line is looked for in no more lines than this. */
const maxCandidates = 500;

/**
 * Tells where a range of one version of a file is in another. It follows lines that were
 * reformatted, wrapped, joined or slightly edited, and has no answer if all of them are gone.
 */
export function followLines(
  from: readonly TextLine[],
  to: readonly TextLine[],
): (range: Range) => Range | undefined {
  const [oldTexts, newTexts] = [from.map(essenceOf), to.map(essenceOf)];
  const kept = commonLines(oldTexts, newTexts);

  const followLine = (index: number): Range | undefined => {
    const at = kept[index] ?? -1;
    if (at >= 0) return { start: at, end: at + 1 };
    const start = (kept.subarray(0, index).findLast((other) => other >= 0) ?? -1) + 1;
    const end = kept.subarray(index).find((other) => other >= 0) ?? to.length;
    const candidates = newTexts.slice(start, Math.min(end, start + maxCandidates));
    const found = findEdited(oldTexts[index] ?? "", candidates);
    return found && { start: start + found.start, end: start + found.end };
  };

  return ({ start, end }) => {
    const indexes = Array.from({ length: end - start }, (_, offset) => start + offset);
    const found = indexes.flatMap((index) => followLine(index) ?? []);
    // An empty line or a bracket that is left does not stand for the code around it.
    const hasWords = (texts: string[], range: Range): boolean =>
      texts.slice(range.start, range.end).some((text) => /[\p{L}\p{N}]/u.test(text));
    if (hasWords(oldTexts, { start, end }) && !found.some((each) => hasWords(newTexts, each))) {
      return undefined;
    }
    return found.length > 0 ? found.reduce(spanning) : undefined;
  };
}

function spanning(a: Range, b: Range): Range {
  return { start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) };
}

/** A line without what a formatter changes. */
function essenceOf({ text }: TextLine): string {
  return text.replace(/[\s;,]/g, "").replace(/['`]/g, '"');
}

/** Finds a line among those that replaced it. */
function findEdited(text: string, candidates: readonly string[]): Range | undefined {
  if (text === "") return undefined;
  const joined = candidates.join("");
  const offset = joined.indexOf(text);
  if (offset >= 0 && offset === joined.lastIndexOf(text)) {
    let length = 0;
    const ends = candidates.map((candidate) => (length += candidate.length));
    const last = ends.findIndex((end) => end >= offset + text.length);
    return { start: ends.findIndex((end) => end > offset), end: last + 1 };
  }
  const scores = candidates.map(
    (other) => 1 - distance(text, other) / Math.max(text.length, other.length),
  );
  const best = Math.max(minSimilarity, ...scores);
  const start = scores.indexOf(best);
  return start >= 0 && start === scores.lastIndexOf(best) ? { start, end: start + 1 } : undefined;
}

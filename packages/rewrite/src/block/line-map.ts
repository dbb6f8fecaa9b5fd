import type { TextLine } from "@plandiff/core";
import { hasWords } from "@plandiff/core";
import { commonLines } from "@plandiff/diff";
import { essenceOf } from "@plandiff/verify";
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

/** Tells where some lines of one text are in another. It has no answer if all of them are gone. */
export type LineMap = (range: Range) => Range | undefined;

/** Follows lines between two texts, also those that were reformatted, wrapped, joined or slightly edited. */
export function mapLines(from: readonly TextLine[], to: readonly TextLine[]): LineMap {
  const [oldTexts, newTexts] = [essencesOf(from), essencesOf(to)];
  const followLine = lineFollower(oldTexts, newTexts, commonLines(oldTexts, newTexts));
  return (range) => {
    const found = indexesOf(range).flatMap((index) => followLine(index).found ?? []);
    // An empty line or a bracket that is left does not stand for the code around it.
    const saysSomething = (texts: string[], { start, end }: Range): boolean =>
      texts.slice(start, end).some(hasWords);
    if (saysSomething(oldTexts, range) && !found.some((each) => saysSomething(newTexts, each)))
      return undefined;
    return found.length > 0 ? found.reduce(spanning) : undefined;
  };
}

/**
 * Follows lines through an edit of our own, which says by `idOf` which lines it has kept. A line that
 * it has replaced by one that is nothing like it leads to that replacement.
 */
export function mapEditedLines<Line extends TextLine>(
  from: readonly Line[],
  to: readonly Line[],
  idOf: (line: Line) => number | undefined,
): LineMap {
  const placeOf = new Map(to.map((line, index) => [idOf(line), index]));
  placeOf.delete(undefined);
  const keysOf = (lines: readonly Line[]): string[] =>
    lines.map((line) => (placeOf.has(idOf(line)) ? `\n${idOf(line)}` : essenceOf(line.text)));
  const kept = commonLines(keysOf(from), keysOf(to)).map(
    (at, index) => placeOf.get(idOf(from[index] as Line)) ?? at,
  );
  const followLine = lineFollower(essencesOf(from), essencesOf(to), kept);
  return (range) => {
    const found = indexesOf(range).flatMap((index) => {
      const { found: own, replacement } = followLine(index);
      return own ?? replacement ?? [];
    });
    return found.length > 0 ? found.reduce(spanning) : undefined;
  };
}

/** Finds a line again, or else tells which of the lines that replaced it are at its place. */
function lineFollower(
  oldTexts: readonly string[],
  newTexts: readonly string[],
  kept: Int32Array,
): (index: number) => { found?: Range; replacement?: Range } {
  return (index) => {
    const at = kept[index] ?? -1;
    if (at >= 0) return { found: { start: at, end: at + 1 } };
    const above = kept.subarray(0, index).findLastIndex((other) => other >= 0);
    const start = (kept[above] ?? -1) + 1;
    const end = kept.subarray(index).find((other) => other >= 0) ?? newTexts.length;
    const edited = findEdited(
      oldTexts[index] ?? "",
      newTexts.slice(start, Math.min(end, start + maxCandidates)),
    );
    if (edited) return { found: { start: start + edited.start, end: start + edited.end } };
    const own = Math.min(start + index - above - 1, end - 1);
    return end > start
      ? { replacement: { start: own, end: kept[index + 1] === -1 ? own + 1 : end } }
      : {};
  };
}

function indexesOf({ start, end }: Range): number[] {
  return Array.from({ length: end - start }, (_, offset) => start + offset);
}

function spanning(a: Range, b: Range): Range {
  return { start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) };
}

function essencesOf(lines: readonly TextLine[]): string[] {
  return lines.map(({ text }) => essenceOf(text));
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

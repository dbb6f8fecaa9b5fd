import type { TextFile } from "@plandiff/verify";
import { isUnmarked, type TypedLine } from "./typed-hunks.ts";

/** A line of a placed hunk. Unless it is added, `actual` is the file's line. */
export type MatchedLine = TypedLine & { actual?: string };

/** What turns a typed indentation into the file's: `from` at its start is replaced by `to`. */
interface Shift {
  from: string;
  to: string;
}

const noShift: Shift = { from: "", to: "" };

/**
 * Gives a hunk's added lines the indentation that they are meant to have. The file shows how far off
 * the other lines were typed, and the added ones are off by as much. It gives nothing where that
 * can be read in two ways. With `isColumnUnclear`, the diff's markers do not keep to their column.
 */
export function indentAddedLines(
  lines: MatchedLine[],
  file: TextFile,
  isColumnUnclear: boolean,
): MatchedLine[] | undefined {
  const shown = lines.filter(({ text }) => text.trim() !== "");
  const [added, removed, context] = (["add", "remove", "context"] as const).map((kind) =>
    shown.filter((line) => line.kind === kind),
  ) as [MatchedLine[], MatchedLine[], MatchedLine[]];
  const shift = findShift(added, removed, context);
  const shifted = shift && applyShift(lines, shift);
  if (!shifted) return added.length === 0 ? lines : undefined;
  // Added lines that were typed as deep as the removed ones belong as deep as those really are.
  const isProven =
    removed.length > 0 && (isSame(shift, noShift) || leastIndent(added) === leastIndent(removed));
  return isColumnUnclear && !isProven ? alignOddLines(shifted, file) : shifted;
}

/** Whether a line was typed without its marker's column, or with a space after the marker. */
export function isOffByColumn(line: MatchedLine): boolean {
  const { text, actual } = line;
  if (actual === undefined || text.trim() === "") return false;
  return isUnmarked(line) || isOneSpace(shiftBetween(text, actual));
}

function findShift(
  added: MatchedLine[],
  removed: MatchedLine[],
  context: MatchedLine[],
): Shift | undefined {
  // Indented context with no marker looks like marked context that is one space short.
  const isExact = ({ text, typed, actual = "" }: MatchedLine): boolean =>
    [indentOf(text), indentOf(typed)].includes(indentOf(actual));
  const hasUnmarked = context.some(isUnmarked);
  const ofContext = context.map(({ text, typed, actual = "" }) =>
    shiftBetween(hasUnmarked ? typed : text, actual),
  );
  const ofRemoved = removed.map(({ text, actual = "" }) => shiftBetween(text, actual));

  if (removed.length === 0) {
    const exact = context.filter(isExact);
    if (exact.length === context.length) return noShift;
    // One misquoted line among many leaves no doubt, if the others show the right depth.
    const showsDepth = exact.some(({ actual = "" }) => indentOf(actual) !== "");
    if (exact.length * 2 > context.length && (showsDepth || leastIndent(added) === 0))
      return noShift;
  }
  const [guides, shifts] = removed.length > 0 ? [removed, ofRemoved] : [context, ofContext];
  const [shift = noShift] = shifts;
  if (!shifts.every((other) => isSame(other, shift))) return undefined;
  if (isSame(shift, noShift) || isOneSpace(shift)) return shift;

  const all = [...ofRemoved, ...ofContext];
  const isWholeHunk =
    context.length > 0 && all.length > 1 && all.every((each) => isSame(each, shift));
  return isWholeHunk || leastIndent(added) === leastIndent(guides) ? shift : undefined;
}

function applyShift(lines: MatchedLine[], { from, to }: Shift): MatchedLine[] | undefined {
  const result: MatchedLine[] = [];
  for (const line of lines) {
    const { kind, text } = line;
    const isBlank = text.trim() === "";
    if (kind !== "add" || text === "" || (isBlank && !text.startsWith(from))) {
      result.push(line);
      continue;
    }
    const rest = text.slice(from.length);
    // Where spaces stand for tabs, nothing says how many make a deeper level.
    if (!text.startsWith(from) || (from && to && /^[ \t]/.test(rest))) return undefined;
    result.push({ ...line, text: to + rest });
  }
  return result;
}

/**
 * Added lines that are all indented by an odd number of spaces, among lines that are not, have a
 * space after the marker or a marker in place of a space. Their neighbours tell which.
 */
function alignOddLines(lines: MatchedLine[], file: TextFile): MatchedLine[] | undefined {
  const shown = lines.filter(({ kind, text }) => kind !== "remove" && text.trim() !== "");
  const first = shown.findIndex(({ kind }) => kind === "add");
  const above = shown[first - 1]?.actual;
  const below = shown.slice(first).find(({ kind }) => kind === "context")?.actual;
  // Inside a block comment, a `*` at the very start has lost the space before it.
  const isInComment = [above, below].some((text) => /^(?: +|\s*\/)\*/.test(text ?? ""));
  const depthOf = (text: string): number => (isInComment && text[0] === "*" ? -1 : spacesOf(text));
  const isOdd = (text: string): boolean => depthOf(text) % 2 !== 0;
  const allOdd = shown.every(({ kind, text }) => kind !== "add" || isOdd(text));
  if (first < 0 || !allOdd || [above, below].some((text) => text && isOdd(text))) return lines;

  // Prose inside a block comment may line up with the stars.
  if (/^ +\*/.test(below ?? "") && indentOf(shown[first]?.text ?? "") === indentOf(below ?? ""))
    return lines;

  const depth = depthOf(shown[first]?.text ?? "");
  if (file.lines.some(({ text }) => text.trim() && depthOf(text) === depth)) return undefined;
  const opensBlock = above !== undefined && /[[{(:]\s*$/.test(above);
  const siblings = opensBlock
    ? [below].filter((text) => indentOf(text ?? "").length > indentOf(above).length)
    : [above, below];
  const depths = siblings.flatMap((text) => (text === undefined ? [] : depthOf(text)));
  const [isLess, isMore] = [depths.includes(depth - 1), depths.includes(depth + 1)];
  if (isLess === isMore) return undefined;
  return applyShift(lines, isLess ? { from: " ", to: "" } : { from: "", to: " " });
}

/** How the indentation of one line must change to become another's. */
export function shiftBetween(typed: string, actual: string): Shift {
  let [from, to] = [indentOf(typed), indentOf(actual)];
  while (from !== "" && from.at(-1) === to.at(-1))
    [from, to] = [from.slice(0, -1), to.slice(0, -1)];
  return { from, to };
}

function isSame(a: Shift, b: Shift): boolean {
  return a.from === b.from && a.to === b.to;
}

function isOneSpace({ from, to }: Shift): boolean {
  return from + to === " ";
}

function indentOf(text: string): string {
  return /^[ \t]*/.exec(text)?.[0] ?? "";
}

function leastIndent(lines: readonly MatchedLine[]): number {
  return lines.reduce((least, { text }) => Math.min(least, indentOf(text).length), Infinity);
}

/** The spaces that a line starts with. The last one before the `*` of a comment does not count. */
function spacesOf(text: string): number {
  return (/^ *?(?= ?\*|[^ ]|$)/.exec(text)?.[0] ?? "").length;
}

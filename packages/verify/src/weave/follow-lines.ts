import { hasWords, type TextLine } from "@plandiff/core";
import { matchLines } from "@plandiff/diff";
import type { TextFile } from "../files/text-file.ts";
import { essenceOf } from "../match/search.ts";
import type { Step } from "../match/trace.ts";
import { allSteps, findLanded, indexOfRun, presentTexts, type Run } from "./find-landed.ts";
import { isPresent, type Weave, type WovenLine } from "./weave.ts";

/** What the code has at the place of a run. */
export interface Meeting {
  run: Run;
  /**
   * `clear` if the lines around it are as they were, `beside` if one of them has changed, `shared`
   * if other lines were added at the very place, and `overwritten` if it has no place any more.
   */
  kind: "clear" | "beside" | "shared" | "overwritten";
  /** The code's lines between the nearest that are unchanged, and the index of the first. */
  actual: string[];
  at: number;
}

/** A weave's lines carried over to another version of its file. */
export interface FollowedLines {
  meetings: Meeting[];
  /** The new weave's lines, given the diffs that have landed whole. */
  weaveWith(landed: ReadonlySet<Step>): WovenLine[];
}

/** Finds each run of a weave in a later version of the file, by the lines that are unchanged. */
export function followLines(
  weave: Weave,
  known: ReadonlySet<Step>,
  file: TextFile | undefined,
): FollowedLines {
  const lines = file?.lines ?? [];
  // As when a diff is placed, line endings count only if it shows both kinds.
  const isStrict = weave.steps.some((step) => step.change.strictness.endings && !known.has(step));
  const keyOf = ({ line }: WovenLine): string =>
    isStrict && line.cr ? `${line.text}\r` : line.text;
  const actual = lines.map((line) => keyOf({ line }));
  const parts = findLanded(weave, known, actual, keyOf);
  const presentIn = (part: Run | WovenLine): WovenLine[] =>
    "made" in part
      ? part.lines.filter((each) => isPresent(each, part.made))
      : [part].filter((each) => isPresent(each, known));
  const kept = matchLines(parts.flatMap(presentIn).map(keyOf), actual);

  const meetings: Meeting[] = [];
  const placed: { woven: WovenLine; made: ReadonlySet<Step>; at: number }[] = [];
  let index = 0;
  for (const part of parts) {
    const { length } = presentIn(part);
    if ("made" in part) {
      keepTogether(kept, index, presentIn(part).map(keyOf), actual);
      const { kind, at, from, to } = placeBetween(kept, index, length, actual.length);
      const around = actual.slice(from, to);
      const isLost = kind === "overwritten" || (kind !== "clear" && isHalfMade(part, around));
      meetings.push({ run: part, kind: isLost ? "overwritten" : kind, actual: around, at: from });
      let next = at;
      for (const woven of isLost ? [] : part.lines) {
        placed.push({ woven, made: part.made, at: isPresent(woven, part.made) ? next++ : next });
      }
    } else if (part.addedBy || part.removedBy) {
      const { kind, at } = placeBetween(kept, index, length, actual.length);
      if (kind !== "overwritten") placed.push({ woven: part, made: known, at });
    }
    index += length;
  }

  const convertsEndings =
    !isStrict && file?.usesCrlf !== undefined && file.usesCrlf !== weave.start.file?.usesCrlf;
  const weaveWith = (landed: ReadonlySet<Step>): WovenLine[] => {
    const result: WovenLine[] = [];
    let next = 0;
    for (const { woven, made, at } of placed) {
      while (next < at) result.push({ line: lines[next++] as TextLine });
      const own = convertsEndings ? { ...woven.line, cr: file.usesCrlf || undefined } : woven.line;
      const line = isPresent(woven, made) ? (lines[next++] as TextLine) : own;
      // What the code has made of a diff that is still open is now simply part of the file.
      const isSettled = (step?: Step): boolean => !!step && made.has(step) && !landed.has(step);
      const { addedBy, removedBy } = woven;
      if (!isSettled(removedBy))
        result.push({ line, addedBy: isSettled(addedBy) ? undefined : addedBy, removedBy });
    }
    return [...result, ...lines.slice(next).map((line) => ({ line }))];
  };
  return { meetings, weaveWith };
}

/** A comparison may match a run's `}` with that of new code beside it, though the run is whole. */
function keepTogether(kept: Int32Array, index: number, run: string[], actual: string[]): void {
  if (isWhole(kept, index, run.length)) return;
  const { from, to } = unchangedAround(kept, index, run.length, actual.length);
  const at = indexOfRun(actual.slice(from, to), run);
  for (let n = 0; at >= 0 && n < run.length; n++) kept[index + n] = from + at + n;
}

function isWhole(kept: Int32Array, index: number, length: number): boolean {
  const own = kept.subarray(index, index + length);
  return own.every((each, n) => each >= 0 && each - n === own[0]);
}

/**
 * Where `length` lines from `index` are now. `from` and `to` enclose all that stands between the
 * nearest lines around them that are unchanged.
 */
function placeBetween(
  kept: Int32Array,
  index: number,
  length: number,
  total: number,
): { kind: Meeting["kind"]; at: number; from: number; to: number } {
  const at = kept[index] ?? total;
  const { from, to, above, below } = unchangedAround(kept, index, length, total);
  const isClear = above === 0 && below === 0 && to - from === length;
  if (length > 0) {
    if (!isWhole(kept, index, length)) return { kind: "overwritten", at, from, to };
    return { kind: isClear ? "clear" : "beside", at, from, to };
  }
  const kind = isClear ? "clear" : to - from > above + below ? "shared" : "beside";
  // Lines to add go below any others that were added at their place.
  if (below === 0) return { kind, at: to, from, to };
  if (above === 0 || to - from === above + below) return { kind, at: from + above, from, to };
  return { kind: "overwritten", at, from, to };
}

/** The nearest unchanged lines around some, and how many changed ones are `above` and `below`. */
function unchangedAround(
  kept: Int32Array,
  index: number,
  length: number,
  total: number,
): Record<"from" | "to" | "above" | "below", number> {
  let [above, below] = [0, 0];
  while (kept[index - above - 1] === -1) above++;
  while (kept[index + length + below] === -1) below++;
  const [from, to] = [(kept[index - above - 1] ?? -1) + 1, kept[index + length + below] ?? total];
  return { from, to, above, below };
}

/**
 * The code has a run's new lines in another format, or has most of them, so to make it would add
 * them twice.
 */
function isHalfMade(run: Run, actual: readonly string[]): boolean {
  const old = presentTexts(run, run.made).map(essenceOf);
  const next = presentTexts(run, allSteps(run)).map(essenceOf);
  const found = actual.map(essenceOf);
  const [inOld, inCode] = [new Set(old), new Set(found)];
  const added = next.filter((text) => hasWords(text) && !inOld.has(text));
  if (added.filter((text) => inCode.has(text)).length * 2 > added.length) return true;
  const whole = next.join("");
  return hasWords(whole) && !old.join("").includes(whole) && startsAndEndsLines(whole, found);
}

/** Whether a text is what some lines that stand together spell. */
function startsAndEndsLines(text: string, lines: readonly string[]): boolean {
  let length = 0;
  const bounds = new Set([0, ...lines.map((line) => (length += line.length))]);
  const joined = lines.join("");
  return [...bounds].some(
    (start) => bounds.has(start + text.length) && joined.startsWith(text, start),
  );
}

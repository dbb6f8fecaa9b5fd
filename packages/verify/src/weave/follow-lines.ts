import { hasWords, type TextLine } from "@plandiff/core";
import { matchLines } from "@plandiff/diff";
import type { TextFile } from "../files/text-file.ts";
import { essenceOf } from "../match/search.ts";
import type { Step } from "../match/trace.ts";
import { findLanded, presentTexts, type Run, textOf } from "./find-landed.ts";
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
  const actual = lines.map(({ text }) => text);
  const parts = findLanded(weave, known, actual);
  const presentIn = (part: Run | WovenLine): WovenLine[] =>
    "made" in part
      ? part.lines.filter((each) => isPresent(each, part.made))
      : [part].filter((each) => isPresent(each, known));
  const kept = matchLines(parts.flatMap(presentIn).map(textOf), actual);

  const meetings: Meeting[] = [];
  const placed: { woven: WovenLine; made: ReadonlySet<Step>; at: number }[] = [];
  let index = 0;
  for (const part of parts) {
    const { length } = presentIn(part);
    if ("made" in part) {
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
    file?.usesCrlf !== undefined && file.usesCrlf !== weave.start.file?.usesCrlf;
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
    const isWhole = kept
      .subarray(index, index + length)
      .every((each, n) => at >= 0 && each === at + n);
    return { kind: isWhole ? (isClear ? "clear" : "beside") : "overwritten", at, from, to };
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

/** The code has a run's new lines, perhaps reformatted, so to make it would add them twice. */
function isHalfMade(run: Run, actual: readonly string[]): boolean {
  const essence = (texts: readonly string[]): string => essenceOf(texts.join(""));
  const [old, next] = [
    presentTexts(run, run.made),
    presentTexts(run, new Set([...run.made, ...run.steps])),
  ];
  const added = essence(next);
  return (
    hasWords(added) &&
    !essence(old).includes(added) &&
    startsAndEndsLines(added, actual.map(essenceOf))
  );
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

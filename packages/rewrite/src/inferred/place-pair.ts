import { hasWords } from "@plandiff/core";
import type { Pair } from "@plandiff/plan";
import { mayBeElision, withoutSpace } from "@plandiff/verify";
import { isCommentOrBlank } from "./skipped-lines.ts";

/** A pair as the file has it, and the index of its first line there. */
export type PlacedPair = Pair & { at: number };

/** The one place of a pair's first half, if its second half can only be meant to replace just that. */
export function placePair(pair: Pair, file: readonly string[]): PlacedPair | undefined {
  const [at, rival] = placesOf(pair.before, file);
  if (at === undefined || rival !== undefined) return undefined;
  const before = file.slice(at, at + pair.before.length);
  const indent = missingIndent(pair.before, before);
  if (indent === undefined) return undefined;
  const after = pair.after.map((line) => (line.trim() === "" ? "" : indent + line));

  const added = after.filter((line) => !before.includes(line));
  const end = at + before.length;
  const around = [...file.slice(Math.max(0, at - 3), at), ...file.slice(end, end + 3)];
  const isUnclear =
    added.some(mayBeElision) ||
    openBrackets(before) !== openBrackets(after) ||
    // The second half shows more of the file than the first, or the change has been made.
    [after[0], after.at(-1)].some(
      (line = "") => added.includes(line) && hasWords(line) && around.includes(line),
    ) ||
    placesOf(after, file).some((place) => place <= at && place + after.length >= end) ||
    leastIndent(after) < leastIndent(before);
  return isUnclear ? undefined : { before, after, at };
}

/** A line of code in a pair's first half that is in none of some texts, unless the change is made. */
export function absentLine(
  { before, after }: Pair,
  file: string,
  above: string,
): string | undefined {
  const [code, earlier] = [withoutSpace(file), withoutSpace(above)];
  const isMade = after.some(hasWords) && code.includes(withoutSpace(after.join("")));
  if (isMade) return undefined;
  return before.find((line) => {
    const quoted = withoutSpace(line.replace(/\s(?:\/\/|#) .*/, "").replace(/[,;]\s*$/, ""));
    const isCode = !isCommentOrBlank(line) && !mayBeElision(line) && !/\.\.\.(?!\w)|…/.test(line);
    return isCode && !code.includes(quoted) && !earlier.includes(quoted);
  });
}

function placesOf(lines: readonly string[], file: readonly string[]): number[] {
  if (!lines.some(hasWords)) return [];
  const wanted = lines.map((line) => line.trim());
  return [...file.keys()].filter((at) =>
    wanted.every((line, index) => file[at + index]?.trim() === line),
  );
}

/** The indentation that every quoted line leaves out, if that is the same for all. */
function missingIndent(quoted: readonly string[], actual: readonly string[]): string | undefined {
  const indents = actual.flatMap((line, index) => {
    const [whole, own] = [line.trimEnd(), quoted[index]?.trimEnd() ?? ""];
    if (own === "") return [];
    return [whole.endsWith(own) ? whole.slice(0, -own.length) : undefined];
  });
  return new Set(indents).size === 1 ? indents[0] : undefined;
}

function leastIndent(lines: readonly string[]): number {
  const indents = lines.map((line) => line.search(/\S/)).filter((indent) => indent >= 0);
  return indents.reduce((least, indent) => Math.min(least, indent), Infinity);
}

function openBrackets(lines: readonly string[]): number {
  const code = lines.filter((line) => !isCommentOrBlank(line)).join("");
  return code.replace(/[^([{]/g, "").length - code.replace(/[^)\]}]/g, "").length;
}

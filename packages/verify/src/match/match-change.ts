import type { Side } from "@plandiff/core";
import type { Files, TextFile } from "../files/text-file.ts";
import { type Change, otherSide, searchFor } from "./change.ts";
import { type Place, placeByNumbers, placeByText, type Query } from "./place-hunks.ts";
import { createMatcher, findLines, matchesAt } from "./search.ts";

/** One side of a change, as found in the files. */
export interface Match {
  side: Side;
  places: Place[];
  /** The other side fits the files just as well. */
  tied?: true;
}

/** How to match a change. */
export interface MatchOptions extends Pick<Query, "drifts" | "isBase"> {
  /** The side to take where the files fit both. */
  prefer: Side;
}

/** Which side of a change the files have, if any. */
export function matchChange(
  change: Change,
  files: Files,
  options: MatchOptions,
): Match | undefined {
  const find = (side: Side, place: typeof placeByText): Match | undefined =>
    matchSide(change, files, { ...options, side }, place);
  let [old, next] = [find("old", placeByNumbers), find("new", placeByNumbers)];
  const isNumbered = change.hunks.every(({ header }) => header);
  if (old && isNumbered && options.isBase) return old;
  if (!isNumbered || ![old, next].some((match) => match && isProven(match))) {
    old ??= find("old", placeByText);
    next ??= find("new", placeByText);
  }
  if (old && next) return choose(change, old, next, options.prefer);
  const file = files.get(change.paths.new ?? "");
  return next && file && isStillThere(change, file, next) ? undefined : (old ?? next);
}

/** Weighs the evidence for the two sides, from the strongest kind down. */
function choose(change: Change, old: Match, next: Match, prefer: Side): Match {
  const inSection = ({ places }: Match): boolean => !places.some((place) => place.outsideSection);
  if (inSection(old) !== inSection(next)) return inSection(old) ? old : next;
  const [oldIsExact, nextIsExact] = [isExact(change, old), isExact(change, next)];
  if (oldIsExact !== nextIsExact) return oldIsExact ? old : next;
  if (isProven(old) && !isProven(next)) return old;
  if (isProven(next) && !isProven(old) && (nextIsExact || liesWithin(change, old, next))) {
    return next;
  }
  const preferred = prefer === "old" ? old : next;
  // A diff of context alone is in both states at once.
  const { added, removed } = change.block.diff;
  return added + removed > 0 ? { ...preferred, tied: true } : preferred;
}

function isProven({ places }: Match): boolean {
  return places.length === 0 || places.some((place) => !place.unproven);
}

/** Whether a side is where the headers say. A removal with no context would be there regardless. */
function isExact({ hunks }: Change, { side, places }: Match): boolean {
  return (
    hunks.some((hunk) => hunk.header && (side === "old" || hunk.new.length > 0)) &&
    places.every(({ offset }) => offset === 0)
  );
}

/** Whether the old side was found only because the added lines repeat its context. */
function liesWithin({ hunks }: Change, old: Match, next: Match): boolean {
  return hunks.every((hunk, index) => {
    const { at, rival = at } = old.places[index] as Place;
    const start = next.places[index]?.at ?? 0;
    return (
      hunk.old.length === 0 || (at >= start && rival + hunk.old.length <= start + hunk.new.length)
    );
  });
}

/** Whether lines that a diff seems to have removed are still in the file, but for white space. */
function isStillThere(change: Change, file: TextFile, next: Match): boolean {
  const trustsNumbers = isExact(change, next) && isProven(next);
  return change.hunks.some((hunk, index) => {
    const { at, unproven } = next.places[index] as Place;
    if (!hunk.old.some(({ kind }) => kind === "remove")) return false;
    const search = searchFor(change, file, hunk, "old");
    const loose = { ...search, ignoreSpace: true };
    if (trustsNumbers && hunk.header) return unproven && matchesAt(loose, at - hunk.changesAbove);
    const isUnchanged = createMatcher(search);
    for (const found of findLines(loose)) {
      // A change of white space alone leaves the old side where the new one is.
      const isApart = found + hunk.old.length <= at || found >= at + hunk.new.length;
      if ((unproven || isApart) && !isUnchanged(found)) return true;
    }
    return false;
  });
}

/** Whether a change fits more than one place or both states, or may only seem to be applied. */
export function isGuess(change: Change, match: Match): boolean {
  const isUnsure = ({ rival, outsideSection }: Place, index: number): boolean =>
    rival !== undefined || outsideSection === true || mayBeMisquoted(change, match, index);
  return match.tied === true || match.places.some(isUnsure);
}

/** Whether a hunk counts as applied only because the lines that it removes are not there. */
export function mayBeMisquoted({ block, hunks }: Change, match: Match, index: number): boolean {
  // Context that another diff of the plan changes has been checked there.
  const isWhole = hunks[index]?.lines.length === block.diff.hunks[index]?.lines.length;
  return match.side === "new" && isWhole && match.places[index]?.unproven === true;
}

/** Whether the other side's path is taken, where the change would have to create it. */
export function isBlocked({ block, paths }: Change, files: Files, side: Side): boolean {
  const other = paths[otherSide(side)];
  const keepsOther = block.diff.status === "copied" && side === "new";
  return other !== undefined && other !== paths[side] && files.has(other) && !keepsOther;
}

/** Whether a file lacks the mode that a change of mode has on one side. */
export function hasOtherMode({ block: { diff } }: Change, file: TextFile, side: Side): boolean {
  const mode = diff[`${side}Mode`];
  return diff.oldMode !== diff.newMode && !!mode && !!file.mode && mode !== file.mode;
}

/**
 * Whether a side is all of its file, as for a new or a deleted one. A bare `@@ -0,0` is how authors
 * write a new file, and must not put its lines on top of one that exists.
 */
export function showsWhole({ block: { diff }, paths, hunks }: Change, side: Side): boolean {
  const isBare = diff.status === "modified" && diff.oldPath === undefined && hunks.length === 1;
  return paths[otherSide(side)] === undefined || (isBare && hunks[0]?.header?.oldStart === 0);
}

function matchSide(
  change: Change,
  files: Files,
  { side, drifts, isBase }: Omit<Query, "change" | "file">,
  place: typeof placeByText,
): Match | undefined {
  const path = change.paths[side];
  const file = path === undefined ? undefined : files.get(path);
  if (isBlocked(change, files, side) || (file && hasOtherMode(change, file, side)))
    return undefined;
  const shown = change.hunks.reduce((sum, hunk) => sum + hunk[side].length, 0);
  if (!file) {
    if (shown > 0 || (path !== undefined && !standsForNoFile(change, side))) return undefined;
    // A file that does not exist has no line for a header to be wrong about.
    return { side, places: change.hunks.map(() => ({ at: 0, offset: 0, unproven: false })) };
  }
  if (showsWhole(change, side) && shown !== file.lines.length) return undefined;
  const places = place({ change, file, side, drifts, isBase: isBase && side === "old" });
  return places && { side, places };
}

/** With no preamble to say so, an empty side at line 0 stands for a file that does not exist. */
function standsForNoFile({ block: { diff }, hunks: [hunk] }: Change, side: Side): boolean {
  if (diff.status !== "modified" || !hunk) return false;
  return hunk.header ? hunk.header[`${side}Start`] === 0 : side === "old";
}

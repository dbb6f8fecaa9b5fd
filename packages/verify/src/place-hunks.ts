import type { Side } from "@plandiff/core";
import { sideLines } from "@plandiff/diff";
import { type ChangeHunk, declaredPlace, growth, otherSide } from "./change.ts";
import { findLines, matchesAt, type Search } from "./locate.ts";
import type { FileView } from "./normalize-file.ts";

/** Where one side of a hunk is in a file. */
export interface Place {
  /** The index of its first line. */
  at: number;
  /** How far that is from where its header says. */
  offset: number;
  /** Another index at which it fits as well. */
  rival?: number;
  /** The side is context alone, and would be there whatever stood beside it. */
  unproven: boolean;
}

/** How to look for hunks. */
export interface Looking {
  side: Side;
  /** By how many lines the plan's other diffs have moved an old line. */
  drift(at: number): number;
  /** Whether to look beyond the places that the headers give. */
  anywhere: boolean;
}

/** The search for one side of a hunk. */
export function searchFor(view: FileView, hunk: ChangeHunk, side: Side): Search {
  return { file: view.lines, wanted: sideLines(hunk.lines, side), exactEndings: view.exactEndings };
}

/** Finds one side of every hunk, in order and without overlap. */
export function placeHunks(
  view: FileView,
  hunks: readonly ChangeHunk[],
  { side, drift, anywhere }: Looking,
): Place[] | undefined {
  let grown = 0;
  const candidates = hunks.map((hunk) => {
    const search = searchFor(view, hunk, side);
    const expected = expectedPlaces(hunk, side, drift, grown);
    grown += growth(hunk);
    return { hunk, search, expected, found: [] as number[] };
  });

  // From the bottom up, so that no hunk takes a place that leaves none for those after it.
  let limit = view.lines.length;
  for (const candidate of candidates.toReversed()) {
    const { hunk, search, expected } = candidate;
    const length = search.wanted.length;
    const found = anywhere && length > 0 ? findLines(search) : expected.toSorted((a, b) => a - b);
    // Lines to add, with no header and no context, could go anywhere.
    if (anywhere && length === 0 && !hunk.header) found.push(...new Set([0, limit]));
    candidate.found = found.filter((at) => at + length <= limit && fits(search, hunk, side, at));
    const latest = candidate.found.at(-1);
    if (latest === undefined) return undefined;
    limit = latest;
  }

  let from = 0;
  let lastOffset = 0;
  const places: Place[] = [];
  for (const { hunk, search, expected, found } of candidates) {
    const options = found.filter((at) => at >= from);
    const { at, offset } = nearest(options, expected, lastOffset);
    // A twin elsewhere in the file does not stand in for a hunk that is in the other state.
    const isOtherAt = (place: number): boolean =>
      hasOtherSide(view, hunk, side, place + lastOffset);
    const strays = hunks.length > 1 && offset !== 0 && offset !== lastOffset;
    if (strays && expected.some(isOtherAt)) return undefined;

    // Where a header fits the file both as it was and as the diffs above leave it, it settles nothing.
    const isExact = hunk.header && offset === 0;
    const rivals = isExact
      ? expected.filter((at) => side === "old" && options.includes(at))
      : options;
    const rival = rivals.find((other) => other !== at);
    places.push({ at, offset, rival, unproven: isUnproven(search, hunk, at) });
    from = at + search.wanted.length;
    lastOffset = offset;
  }

  // A hunk with no lines to look for has only its header, which is in doubt once others have moved.
  const moved = places.find(({ offset }) => offset !== 0)?.offset;
  return places.map((place, index) =>
    moved && candidates[index]?.search.wanted.length === 0
      ? { ...place, rival: place.rival ?? Math.max(0, place.at + moved) }
      : place,
  );
}

/** Whether a file has the other side of a hunk at a place, and more of it than context. */
export function hasOtherSide(view: FileView, hunk: ChangeHunk, side: Side, at: number): boolean {
  const search = searchFor(view, hunk, otherSide(side));
  return search.wanted.length > 0 && matchesAt(search, at) && !isUnproven(search, hunk, at);
}

/**
 * Authors number a second diff of a file from the file as it was, or as the first diff leaves it,
 * and the new start of an excerpt need not follow from its old start. All of these are right.
 */
function expectedPlaces(
  hunk: ChangeHunk,
  side: Side,
  drift: Looking["drift"],
  grown: number,
): number[] {
  const declared = declaredPlace(hunk, side);
  const old = declaredPlace(hunk, "old");
  if (declared === undefined || old === undefined) return [];
  const moved = drift(old);
  // A new start that counts the diffs above shows that the old start does not.
  if (side === "old" && declaredPlace(hunk, "new") === old + grown + moved) return [old + moved];
  const places = [declared, declared + moved];
  if (side === "new") places.push(old + grown, old + grown + moved);
  return [...new Set(places)];
}

/** What moved one hunk has most likely moved the next as far. */
function nearest(
  options: readonly number[],
  expected: readonly number[],
  lastOffset: number,
): { at: number; offset: number } {
  let best = { at: options[0] ?? 0, offset: 0, distance: Number.POSITIVE_INFINITY };
  for (const place of expected) {
    for (const at of options) {
      const distance = at === place ? -1 : Math.abs(at - place - lastOffset);
      if (distance < best.distance) best = { at, offset: at - place, distance };
    }
  }
  return best;
}

function fits(search: Search, hunk: ChangeHunk, side: Side, at: number): boolean {
  if (!matchesAt(search, at)) return false;
  const endsFile = hunk.lines.some((line) => line.noNewline);
  if (endsFile && at + search.wanted.length < search.file.length) return false;
  if (!isUnproven(search, hunk, at)) return true;
  // The context of an addition at a hunk's edge is still there once the lines are added.
  const wanted = sideLines(hunk.lines, otherSide(side));
  const above = Math.max(
    0,
    hunk.lines.findIndex((line) => line.kind === "context"),
  );
  return !matchesAt({ ...search, wanted }, at - above);
}

function isUnproven({ file, wanted }: Search, { lines }: ChangeHunk, at: number): boolean {
  const openAbove = lines[0]?.kind !== "context" && at > 0;
  const openBelow = lines.at(-1)?.kind !== "context" && at + wanted.length < file.length;
  const contextCount = lines.filter((line) => line.kind === "context").length;
  return (openAbove || openBelow) && wanted.length === contextCount;
}

import type { Side } from "@plandiff/core";
import type { TextFile } from "../files/text-file.ts";
import {
  type Change,
  type ChangeHunk,
  declaredPlace,
  growth,
  otherSide,
  searchFor,
} from "./change.ts";
import { createMatcher, findLines, matchesAt } from "./search.ts";
import { sectionTest } from "./section.ts";

/** Where one side of a hunk is in a file. */
export interface Place {
  /** The index of its first line. */
  at: number;
  /** How far that is from where its header says. */
  offset: number;
  /** Another index at which it fits as well. */
  rival?: number;
  /** It lies outside the section that its `@@` line names. */
  outsideSection?: boolean;
  /** The side is context alone, and would be there whatever stood beside it. */
  unproven: boolean;
}

/** What to look for, and where. */
export interface Query {
  change: Change;
  file: TextFile;
  side: Side;
  /** For each hunk, by how many lines the plan's other diffs have moved it. */
  drifts: readonly number[];
  /** The file is known to be from before the change. */
  isBase?: boolean;
}

/** The places from `from` on at which a hunk fits, best first. */
type Candidates = (hunk: ChangeHunk, index: number, from: number) => Iterable<number>;

/**
 * Finds one side of every hunk where its header says. A hunk with no header is searched for between
 * its neighbours. Line numbers count as evidence only here, where all of them prove right.
 */
export function placeByNumbers(query: Query): Place[] | undefined {
  const { change, side } = query;
  const stated = statedPlaces(query);
  const places = placeInOrder(query, stated, (hunk, index, from) =>
    hunk.header
      ? (stated[index] ?? []).filter((at) => at >= from && fitsAt(query, hunk, at))
      : inSection(query, hunk, from),
  );
  return places?.map((place, index) => {
    const hunk = change.hunks[index] as ChangeHunk;
    if (!hunk.header) return place;
    // The new start of an excerpt may follow from any of several numberings, which is no ambiguity.
    const rival = side === "old" ? place.rival : undefined;
    return { ...place, rival: rival ?? twinInSection(query, hunk, place.at) };
  });
}

/** Finds one side of every hunk by its lines, its order and its section alone. */
export function placeByText(query: Query): Place[] | undefined {
  const { change, file, side } = query;
  const stated = statedPlaces(query);
  const search = (find: typeof inSection): Place[] | undefined =>
    placeInOrder(query, stated, (hunk, index, from) =>
      hunk.header && hunk[side].length === 0
        ? (stated[index] ?? []).filter((at) => at >= from && fitsAt(query, hunk, at))
        : find(query, hunk, from),
    );
  const hasSections = change.hunks.some(({ section }) => section !== "");
  const places = search(inSection) ?? (hasSections ? search(anywhere) : undefined);
  if (!places || isInOtherState(query, stated, places)) return undefined;

  const moved = places.find(({ offset }) => offset !== 0)?.offset;
  return places.map((place, index) => {
    const hunk = change.hunks[index] as ChangeHunk;
    if (hunk[side].length > 0) {
      return { ...place, outsideSection: !sectionTest(change.hunks, file, hunk)(place.at) };
    }
    // A hunk with no lines to look for has only its number, and the others have proved to be off.
    return moved ? { ...place, rival: place.rival ?? Math.max(0, place.at + moved) } : place;
  });
}

/**
 * Gives each hunk its first candidate after the hunk above. That is the only way to place them all
 * unless some hunk has a second candidate before the next hunk, which is then its rival.
 */
function placeInOrder(
  query: Query,
  stated: number[][],
  candidates: Candidates,
): Place[] | undefined {
  const { change, file, side } = query;
  const places: Place[] = [];
  let from = 0;
  for (const [index, hunk] of change.hunks.entries()) {
    const [at, rival] = candidates(hunk, index, from);
    if (at === undefined) return undefined;
    const offsets = (stated[index] ?? []).map((place) => at - place);
    const [offset = 0] = offsets.sort((a, b) => Math.abs(a) - Math.abs(b));
    places.push({ at, offset, rival, unproven: isUnproven(file, hunk, side, at) });
    from = at + hunk[side].length;
  }

  let limit = file.lines.length;
  for (const [index, place] of [...places.entries()].reverse()) {
    const length = change.hunks[index]?.[side].length ?? 0;
    if (place.rival !== undefined && place.rival + length > limit) place.rival = undefined;
    limit = Math.max(place.at, place.rival ?? 0);
  }
  return places;
}

/**
 * For each hunk, the places that its header may mean. Authors number a second diff of a file from
 * the file as it was, or as the first diff leaves it. And the new start of an excerpt need not
 * follow from its old start.
 */
function statedPlaces({ change, side, drifts }: Query): number[][] {
  let grown = 0;
  return change.hunks.map((hunk, index) => {
    const above = grown;
    grown += growth(hunk);
    const [old, next] = [declaredPlace(hunk, "old"), declaredPlace(hunk, "new")];
    if (old === undefined || next === undefined) return [];
    const moved = drifts[index] ?? 0;
    if (side === "new") return [...new Set([next, next + moved, old + above, old + above + moved])];
    // A new start that counts the diffs above shows that the old start does not.
    return next === old + above + moved ? [old + moved] : [...new Set([old, old + moved])];
  });
}

function* anywhere(query: Query, hunk: ChangeHunk, from: number): Generator<number> {
  const { change, file, side } = query;
  // Lines to add, with no context, could go anywhere.
  const places =
    hunk[side].length === 0
      ? new Set([from, file.lines.length])
      : findLines(searchFor(change, file, hunk, side), from);
  const hasOther = createMatcher(searchFor(change, file, hunk, otherSide(side)));
  for (const at of places) if (suits(query, hunk, at, hasOther)) yield at;
}

function* inSection(query: Query, hunk: ChangeHunk, from: number): Generator<number> {
  const isInside = sectionTest(query.change.hunks, query.file, hunk);
  for (const at of anywhere(query, hunk, from)) if (isInside(at)) yield at;
}

/** A place in the named section where a hunk also fits, if its number puts it outside that section. */
function twinInSection(query: Query, hunk: ChangeHunk, at: number): number | undefined {
  if (hunk.section === "" || hunk[query.side].length === 0) return undefined;
  const isInside = sectionTest(query.change.hunks, query.file, hunk);
  for (const other of anywhere(query, hunk, 0)) {
    if (other === at) continue;
    if (isInside(at)) return undefined;
    if (isInside(other)) return other;
  }
  return undefined;
}

function fitsAt(query: Query, hunk: ChangeHunk, at: number): boolean {
  const { change, file, side } = query;
  const other = searchFor(change, file, hunk, otherSide(side));
  return (
    matchesAt(searchFor(change, file, hunk, side), at) &&
    suits(query, hunk, at, (place) => matchesAt(other, place))
  );
}

/** Whether a side whose lines are at `at` can really be there. `hasOther` finds the other side. */
function suits(
  { file, side, isBase }: Query,
  hunk: ChangeHunk,
  at: number,
  hasOther: (at: number) => boolean,
): boolean {
  const { length } = hunk[side];
  const endsFile = hunk.old.at(-1)?.noNewline || hunk.new.at(-1)?.noNewline;
  if (endsFile && at + length < file.lines.length) return false;
  if (!isUnproven(file, hunk, side, at) || (isBase && hunk.header && length === 0)) return true;
  // The context of an addition at a hunk's edge is still there once the lines are added.
  return !hasOther(at - hunk.changesAbove);
}

function isUnproven(file: TextFile, hunk: ChangeHunk, side: Side, at: number): boolean {
  const { lines, [side]: own } = hunk;
  const openAbove = lines[0]?.kind !== "context" && at > 0;
  const openBelow = lines.at(-1)?.kind !== "context" && at + own.length < file.lines.length;
  // The other side has every line of the hunk only if this one has nothing but context.
  return (openAbove || openBelow) && hunk[otherSide(side)].length === lines.length;
}

/** Whether a file has the other side of a hunk at a place, and more of it than context. */
export function hasOtherSide(
  { change, file, side }: Pick<Query, "change" | "file" | "side">,
  hunk: ChangeHunk,
  at: number,
): boolean {
  const other = otherSide(side);
  return (
    hunk[other].length > 0 &&
    matchesAt(searchFor(change, file, hunk, other), at) &&
    !isUnproven(file, hunk, other, at)
  );
}

/** A twin elsewhere in the file does not stand in for a hunk that is in the other state. */
function isInOtherState(query: Query, stated: number[][], places: readonly Place[]): boolean {
  const { hunks } = query.change;
  return places.some(({ offset }, index) => {
    const offsetAbove = places[index - 1]?.offset ?? 0;
    const strays = hunks.length > 1 && offset !== 0 && offset !== offsetAbove;
    const hunk = hunks[index] as ChangeHunk;
    return strays && stated[index]?.some((at) => hasOtherSide(query, hunk, at + offsetAbove));
  });
}

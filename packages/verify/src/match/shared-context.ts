import type { DiffLine } from "@plandiff/core";
import { hasWords } from "@plandiff/core";
import type { Files } from "../files/text-file.ts";
import { type Change, type ChangeHunk, declaredPlace, searchFor, withLines } from "./change.ts";
import { findLines, matchesAt } from "./search.ts";

/**
 * Two diffs written against the same file may show, as context, lines that the other changes. Such
 * context is cut off, so that either can be found with the other applied. A change that shares
 * none is returned as it is.
 */
export function withoutSharedContext(group: readonly Change[]): Change[] {
  const all = group.flatMap((change) => change.hunks.map((hunk) => outline(change, hunk)));
  const outlines = new Map(all.map((each) => [each.hunk, each]));
  const neighboursOf = indexOutlines(all);
  return group.map((change) => {
    const hunks = change.hunks.map((hunk) => {
      const own = outlines.get(hunk) as Outline;
      return trim(own, neighboursOf(own));
    });
    return hunks.every((hunk) => outlines.has(hunk)) ? change : { ...change, hunks };
  });
}

/** Whether a change's file has the old side of each hunk, with all its context. */
export function hasOldLines(change: Change, files: Files): boolean {
  const file = files.get(change.paths.old ?? "");
  if (!file) return false;
  return change.hunks.every((hunk) => {
    const search = searchFor(change, file, hunk, "old");
    return matchesAt(search, declaredPlace(hunk, "old") ?? 0) || !findLines(search).next().done;
  });
}

interface Outline {
  change: Change;
  hunk: ChangeHunk;
  old: DiffLine[];
  /** The stretch of `old` from its first change to its last. The end is exclusive. */
  start: number;
  end: number;
}

function outline(change: Change, hunk: ChangeHunk): Outline {
  const isChange = (line: DiffLine): boolean => line.kind !== "context";
  const { old } = hunk;
  const below = hunk.lines.length - 1 - hunk.lines.findLastIndex(isChange);
  return { change, hunk, old, start: hunk.lines.findIndex(isChange), end: old.length - below };
}

/** A line that more hunks than this show does not say which of them overlap. */
const tooCommon = 50;

/** Finds the hunks that show some line of a hunk, which spares comparing every pair. */
function indexOutlines(all: readonly Outline[]): (own: Outline) => Set<Outline> {
  const keysOf = ({ hunk, old }: Outline): string[] => {
    const place = declaredPlace(hunk, "old");
    return old.flatMap(({ text }, index) =>
      place === undefined ? `:${text}` : [`:${text}`, `${place + index}`],
    );
  };
  const showing = new Map<string, Set<Outline>>();
  for (const each of all) {
    for (const key of keysOf(each)) showing.set(key, (showing.get(key) ?? new Set()).add(each));
  }
  return (own) =>
    new Set(
      [...new Set(keysOf(own))].flatMap((key) => {
        const found = showing.get(key) ?? new Set();
        return found.size > tooCommon ? [] : [...found];
      }),
    );
}

function trim(own: Outline, others: Iterable<Outline>): ChangeHunk {
  const { hunk, old } = own;
  let top = 0;
  let bottom = old.length;
  for (const other of others) {
    if (other.change === own.change || other.start < 0 || own.start < 0) continue;
    const shift = alignment(own, other);
    if (shift === undefined) continue;
    if (shift + other.end <= own.start) top = Math.max(top, shift + other.end);
    else if (shift + other.start >= own.end) bottom = Math.min(bottom, shift + other.start);
  }
  if (top === 0 && bottom === old.length) return hunk;
  const lines = hunk.lines.slice(top, hunk.lines.length - (old.length - bottom));
  return withLines({ ...hunk, skipped: top }, lines);
}

/** The index in `own.old` of the other hunk's first line, if the two show the same old lines. */
function alignment(own: Outline, other: Outline): number | undefined {
  const overlap = (shift: number): DiffLine[] | undefined => {
    const from = Math.max(0, shift);
    const shared = own.old.slice(from, Math.max(from, shift + other.old.length));
    const agrees = shared.every(({ text }, at) => text === other.old[from + at - shift]?.text);
    return agrees && shared.length > 0 ? shared : undefined;
  };
  const ownPlace = declaredPlace(own.hunk, "old");
  const otherPlace = declaredPlace(other.hunk, "old");
  if (ownPlace !== undefined && otherPlace !== undefined) {
    return overlap(otherPlace - ownPlace) && otherPlace - ownPlace;
  }
  // With no numbers to go by, the shared lines must say more than a brace or an empty line does.
  for (let shift = 1 - other.old.length; shift < own.old.length; shift++) {
    if (own.old[Math.max(0, shift)]?.text !== other.old[Math.max(0, -shift)]?.text) continue;
    const telling = overlap(shift)?.filter(({ text }) => hasWords(text)) ?? [];
    if (telling.length >= 2) return shift;
  }
  return undefined;
}

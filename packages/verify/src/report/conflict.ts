import { type DiffLine, plural, quote, type Side } from "@plandiff/core";
import type { Document } from "@plandiff/plan";
import type { TextFile } from "../files/text-file.ts";
import {
  type Change,
  type ChangeHunk,
  declaredPlace,
  otherSide,
  searchFor,
} from "../match/change.ts";
import { hasOtherMode, isBlocked, showsWhole } from "../match/match-change.ts";
import { hasOtherSide } from "../match/place-hunks.ts";
import { findLines, hasLine, matchesAt, type Search } from "../match/search.ts";
import type { Moment } from "../match/trace.ts";
import { closestPlace } from "./closest-place.ts";
import { describeDifference } from "./difference.ts";
import { reportOnBlock, reportOnLine } from "./report-at.ts";

/** A hunk beside the place in a file that it is most like, if it is like any. */
interface PlacedSide {
  hunk: ChangeHunk;
  search: Search;
  at?: number;
}

/** Reports why neither side of a change is in the files: once for each hunk that is at fault. */
export function reportConflict(
  document: Document,
  change: Change,
  { files, when }: Moment,
  expected: Side | undefined,
): void {
  const { block, paths } = change;
  const onBlock = (message: string, hint?: string): void =>
    reportOnBlock(document, block, { rule: "conflict", message, hint });

  const sides = (["old", "new"] as const).flatMap((side) => {
    if (side === "old" && showsWhole(change, "new")) return [];
    const path = paths[side];
    const file = path === undefined ? undefined : files.get(path);
    return path && file ? { side, path, file, hunks: compare(change, file, side) } : [];
  });
  // The side to blame is the one that the file is closer to. One that it has whole explains nothing.
  const [closest] = sides.sort(
    (a, b) =>
      Number(b.hunks.some(differs)) - Number(a.hunks.some(differs)) ||
      Number(b.side === expected) - Number(a.side === expected) ||
      changedLinesFound(b.hunks) - changedLinesFound(a.hunks),
  );
  if (!closest) {
    onBlock(
      `Found a change to ${quote(paths.old ?? paths.new ?? "")}, expected that file to exist${when}`,
      "`file` is a path from the repository's root, with `/` between its names.",
    );
    return;
  }

  const { side, path, file, hunks } = closest;
  const name = `${quote(path)}${when}`;
  const failed = hunks.filter(differs);
  for (const { hunk, search, at } of failed) {
    const { index, ...finding } = describeDifference(search, at, name);
    const [other] = findLines(searchFor(change, file, hunk, otherSide(side)));
    if (
      hunks.length > 1 &&
      other !== undefined &&
      hasOtherSide({ change, file, side }, hunk, other)
    ) {
      finding.hint = `This hunk is ${side === "old" ? "already" : "not yet"} applied, unlike others of the diff.`;
    } else if (at === undefined && side === "new" && showsWhole(change, side)) {
      finding.hint = "The diff creates this file, but a different one is there already.";
    }
    const line = search.wanted[index] as DiffLine;
    reportOnLine(document, block, change.hunks.indexOf(hunk), line, {
      rule: "conflict",
      ...finding,
    });
  }
  if (failed.length > 0) return;

  if (isBlocked(change, files, side)) {
    onBlock(
      `Found a file ${block.diff.status} from ${quote(paths.old ?? "")} to ${quote(paths.new ?? "")}, expected only one of them to exist${when}`,
    );
  } else if (hasOtherMode(change, file, side)) {
    onBlock(`Found mode ${block.diff[`${side}Mode`]}, expected ${file.mode}, which ${name} has`);
  } else if (showsWhole(change, side)) {
    const shown = block.diff.added + block.diff.removed;
    onBlock(
      `Found ${side === "old" ? "a deleted" : "a new"} file of ${plural(shown, "line")}, expected all ${file.lines.length} that ${name} has`,
    );
  } else {
    onBlock(
      `Found hunks that do not fit ${name} together, expected each in the file's order, once, and within its ${plural(file.lines.length, "line")}`,
    );
  }
}

function differs({ search, at }: PlacedSide): boolean {
  return search.wanted.length > 0 && (at === undefined || !matchesAt(search, at));
}

function compare(change: Change, file: TextFile, side: Side): PlacedSide[] {
  return change.hunks.map((hunk) => {
    const search = searchFor(change, file, hunk, side);
    const near = declaredPlace(hunk, side) ?? 0;
    if (hunk.header && hasOtherSide({ change, file, side }, hunk, near)) {
      return { hunk, search, at: near };
    }
    const [found] = findLines(search);
    const at = found ?? closestPlace(search, near);
    return { hunk, search, at: at !== undefined && showsWhole(change, side) ? 0 : at };
  });
}

function changedLinesFound(hunks: readonly PlacedSide[]): number {
  return hunks.flatMap(({ search, at }) =>
    (search.wanted as DiffLine[]).filter(
      ({ kind, text }, index) =>
        at !== undefined && kind !== "context" && text.trim() && hasLine(search, at, index),
    ),
  ).length;
}

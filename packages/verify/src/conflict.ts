import { type DiffLine, plural, quote, type Side } from "@plandiff/core";
import type { Document } from "@plandiff/plan";
import { type Change, type ChangeHunk, declaredPlace, otherSide } from "./change.ts";
import { describeDifference } from "./difference.ts";
import { closestPlace, findLines, firstDifference, hasLine, type Search } from "./locate.ts";
import { hasOtherMode, isBlocked, showsWhole, viewFor } from "./match.ts";
import { hasOtherSide, searchFor } from "./place-hunks.ts";
import { reportOnBlock, reportOnLine } from "./report.ts";
import type { TextFile, Tree } from "./repository.ts";
import type { Step } from "./states.ts";

/** A hunk beside the place in a file that it is most like. */
interface Comparison {
  hunk: ChangeHunk;
  search: Search;
  at: number;
}

/** Reports why neither side of a change is in the files. `actual` has them as they are. */
export function reportConflict(
  document: Document,
  { change, tree, undone }: Step,
  expected: Side | undefined,
  actual: Tree,
): void {
  const { block, paths } = change;
  const isAsItIs = Object.values(paths).every((path) => tree.get(path) === actual.get(path));
  const when = isAsItIs ? "" : ` ${undone ? "before the diffs below" : "after the diffs above"}`;
  const onBlock = (message: string, hint?: string): void =>
    reportOnBlock(document, block, { rule: "conflict", message, hint });

  const sides = (["old", "new"] as const).flatMap((side) => {
    if (side === "old" && showsWhole(change, "new")) return [];
    const path = paths[side];
    const file = path === undefined ? undefined : tree.get(path);
    return path && file ? { side, path, file, hunks: compare(change, file, side) } : [];
  });
  // The side to blame is the one that the file is closer to.
  const [closest] = sides.sort(
    (a, b) =>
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
  const failed = hunks.find(({ search, at }) => firstDifference(search, at) >= 0);
  if (failed) {
    const index = firstDifference(failed.search, failed.at);
    const line = failed.search.wanted[index] as DiffLine;
    const finding = describeDifference(failed.search, failed.at, index, `${quote(path)}${when}`);
    const other = searchFor(viewFor(change, file), failed.hunk, otherSide(side));
    if (hunks.length > 1 && findLines(other).length > 0) {
      finding.hint = `This hunk is ${side === "old" ? "already" : "not yet"} applied, unlike others of the diff.`;
    }
    reportOnLine(document, block, line, { rule: "conflict", ...finding });
  } else if (isBlocked(change, tree, side)) {
    onBlock(
      `Found a file ${block.diff.status} from ${quote(paths.old ?? "")} to ${quote(paths.new ?? "")}, expected only one of them to exist${when}`,
    );
  } else if (hasOtherMode(change, file, side)) {
    onBlock(
      `Found mode ${block.diff[`${side}Mode`]}, expected ${file.mode}, which ${quote(path)}${when} has`,
    );
  } else if (showsWhole(change, side)) {
    const shown = block.diff.added + block.diff.removed;
    onBlock(
      `Found ${side === "old" ? "a deleted" : "a new"} file of ${plural(shown, "line")}, expected all ${file.lines.length} that ${quote(path)}${when} has`,
    );
  } else {
    onBlock(
      `Found hunks that do not fit ${quote(path)}${when} together, expected each in the file's order, once, and within its ${plural(file.lines.length, "line")}`,
    );
  }
}

function compare(change: Change, file: TextFile, side: Side): Comparison[] {
  const view = viewFor(change, file);
  const isWhole = showsWhole(change, side);
  return change.hunks.map((hunk) => {
    const search = searchFor(view, hunk, side);
    const near = declaredPlace(hunk, side) ?? 0;
    if (isWhole) return { hunk, search, at: 0 };
    const stays = hunk.header && hasOtherSide(view, hunk, side, near);
    return {
      hunk,
      search,
      at: stays ? near : (findLines(search)[0] ?? closestPlace(search, near)),
    };
  });
}

function changedLinesFound(hunks: readonly Comparison[]): number {
  return hunks.flatMap(({ search, at }) =>
    (search.wanted as DiffLine[]).filter(
      ({ kind, text }, index) => kind !== "context" && text.trim() && hasLine(search, at, index),
    ),
  ).length;
}

import { join } from "node:path";
import {
  bulkOf,
  type FileDiff,
  type Problem,
  plural,
  problemAtStart,
  quote,
  submoduleMode,
} from "@plandiff/core";
import { formatDiff, markedLines } from "@plandiff/diff";
import type { Difference } from "./compare-change.ts";

/** A change that no plan shows. */
export interface UnplannedChange {
  /** An absolute path. */
  file: string;
  /** It points into the file as it is now. */
  problem: Problem;
  /** From what the plans give to what is there. */
  diff: string;
}

/** A change that no plan showed, in a file that may change. It still needs a reader. */
export interface UnreviewedChange {
  /** An absolute path. */
  file: string;
  /** Its former path from the root. */
  renamedFrom?: string;
  reason: "listed" | "excluded";
  /** The note of the entry that lists it. */
  note?: string;
  added: number;
  removed: number;
  /** From what the plans give to what is there. */
  diff: string;
}

/** Sorts what differs from the plans into what is allowed and what is not. */
export function describeDifferences(
  differences: readonly Difference[],
  root: string,
  hasPlan = true,
): { unplanned: UnplannedChange[]; unreviewed: UnreviewedChange[] } {
  return {
    unplanned: differences.flatMap(({ path, unplanned }) =>
      unplanned ? describeUnplanned(join(root, path), path, unplanned, hasPlan) : [],
    ),
    unreviewed: describeUnreviewed(differences, root),
  };
}

/** A file that is allowed under both its names is one change, of which only the edits need reading. */
function describeUnreviewed(differences: readonly Difference[], root: string): UnreviewedChange[] {
  const allowed = differences.filter(({ entry, isExcluded }) => entry || isExcluded);
  const paths = new Set(allowed.map(({ path }) => path));
  const formerPaths = new Set(allowed.map(({ rename }) => rename?.from));
  return allowed
    .filter(({ path }) => !formerPaths.has(path))
    .map(({ path, entry, rename, diff: whole }) => {
      const { from, diff } =
        rename && paths.has(rename.from) ? rename : { from: path, diff: whole };
      return {
        file: join(root, path),
        renamedFrom: from === path ? undefined : from,
        reason: entry ? "listed" : "excluded",
        note: entry?.note,
        added: diff.added,
        removed: diff.removed,
        diff: formatDiff(diff, { oldPath: from, newPath: path }),
      };
    });
}

function describeUnplanned(
  file: string,
  path: string,
  diff: FileDiff,
  hasPlan: boolean,
): UnplannedChange {
  const { status, binary, added, removed, oldMode, newMode, hunks } = diff;
  let found = `${plural(added, "added line")} and ${plural(removed, "removed line")}`;
  const isBuiltPage = status === "added" && bulkOf(path, markedLines(hunks)) === "Built page";
  if (isBuiltPage) found = "a built page";
  else if (status !== "modified") found = `a ${status === "added" ? "new" : "deleted"} file`;
  else if (newMode === submoduleMode) found = "a changed submodule";
  else if (binary) found = "a changed binary file";
  else if (hunks.length === 0) {
    found = oldMode === newMode ? "a change of encoding" : `a change of mode to ${newMode}`;
  }
  const [hunk] = hunks;
  const above = hunk?.lines.findIndex(({ kind }) => kind !== "context") ?? 0;
  const start = { line: Math.max(1, (hunk?.header?.newStart ?? 1) + above), column: 1, offset: 0 };
  const problem = problemAtStart({
    rule: "unplanned-change",
    message: `Found ${found} that no plan shows, expected only the planned changes`,
    hint: isBuiltPage ? builtPageAdvice : adviceFor(path, hasPlan),
  });
  return {
    file,
    problem: { ...problem, place: { start, end: start } },
    diff: formatDiff(diff, { oldPath: path, newPath: path }),
  };
}

const builtPageAdvice =
  "`plandiff build` wrote it. Delete it or add it to `.gitignore`, or build it outside the repository with `-o`.";

function adviceFor(path: string, hasPlan: boolean): string {
  if (path.startsWith("../")) {
    return `Undo it, or name its file in \`--exclude\` by its path from \`--repo\`, which is ${quote(path)}.`;
  }
  return hasPlan
    ? "If it belongs to the work, list its file in the plan or show its diff, and ask for approval again. Otherwise undo it, or name its file in `--exclude`. `plandiff review PLAN --base REF` shows the work beside the plan."
    : "Add a plan for it, or name its file in `--exclude`. To carry out a plan that only lists files, set its `status` to `in-progress` or `completed` in the same change.";
}

import {
  type FileDiff,
  type Problem,
  plural,
  problemAtStart,
  quote,
  submoduleMode,
} from "@plandiff/core";
import { formatDiff } from "@plandiff/diff";

/** A change that no plan shows. */
export interface UnplannedChange {
  /** An absolute path. */
  file: string;
  /** It points into the file as it is now. */
  problem: Problem;
  /** From what the plans give to what is there. */
  diff: string;
}

/** Words the difference at a path as a problem. */
export function describeUnplanned(file: string, path: string, diff: FileDiff): UnplannedChange {
  const { status, binary, added, removed, oldMode, newMode, hunks } = diff;
  let found = `${plural(added, "added line")} and ${plural(removed, "removed line")}`;
  if (status !== "modified") found = `a ${status === "added" ? "new" : "deleted"} file`;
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
    hint: path.startsWith("../")
      ? `Undo it, or name its file in \`--exclude\` by its path from \`--repo\`, which is ${quote(path)}.`
      : "Undo it, add it to a plan, or name its file in `--exclude`.",
  });
  return {
    file,
    problem: { ...problem, place: { start, end: start } },
    diff: formatDiff(diff, { oldPath: path, newPath: path }),
  };
}

import {
  type Entry,
  type FileDiff,
  type Problem,
  plural,
  problemAtStart,
  quote,
} from "@plandiff/core";
import { compareFiles, formatDiff, joinLines } from "@plandiff/diff";
import { exactLines, toTextFile } from "../code/text-file.ts";
import { linkMode, submoduleMode } from "../code/tree.ts";

/** A change that no plan shows. */
export interface UnplannedChange {
  /** An absolute path. */
  file: string;
  /** It points into the file as it is now. */
  problem: Problem;
  /** From what the plans give to what is there. */
  diff: string;
}

/** The difference between two entries at one path, if there is any. Two submodules always differ. */
export function compareEntries(planned: Entry, current: Entry): FileDiff | undefined {
  const [old, next] = [planned, current].map((entry) =>
    "bytes" in entry
      ? { bytes: entry.bytes, mode: entry.type === "link" ? linkMode : entry.mode }
      : undefined,
  );
  if (planned.type === "submodule" || current.type === "submodule") {
    const diff = compareFiles(undefined, undefined, "modified");
    return { ...diff, oldMode: submoduleMode, newMode: submoduleMode };
  }
  // A plan that creates a file and names no mode means an ordinary one.
  if (old && next?.mode) old.mode ??= "100644";
  if (!old && !next) return undefined;
  if (old && next?.bytes.equals(old.bytes) && (next.mode ?? old.mode) === old.mode)
    return undefined;

  const texts = [old, next].map((file) => file && toTextFile(file.bytes, file.mode));
  const binary = [old, next].some((file, side) => file && !texts[side]);
  const [from, to] = [old, next].map((file, side) => {
    const text = texts[side];
    return file && { text: text && !binary ? joinLines(exactLines(text)) : "", mode: file.mode };
  });
  return { ...compareFiles(from, to), binary };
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

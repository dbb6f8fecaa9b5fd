import type { Comparison } from "../compare-plan.ts";
import { type FileHistory, type FileVersion, fileHistories } from "../rewrite/file-history.ts";

/** The text files of a change that was really made. */
export interface ActualFiles {
  /** Each path that the change touches, before and after it. */
  paths: Map<string, { old: FileVersion; new: FileVersion }>;
  renames: Map<string, string>;
}

/** Reads them off the draft of the change, beside its base. */
export function actualFiles(draft: Comparison): ActualFiles {
  const actual: ActualFiles = { paths: new Map(), renames: new Map() };
  for (const { start, end } of fileHistories(draft)) {
    if (start.path !== end.path) actual.renames.set(start.path, end.path);
    for (const { path } of [start, end]) {
      const [old, next] = [draft.before.get(path), draft.after.get(path)];
      actual.paths.set(path, { old: { path, file: old }, new: { path, file: next } });
    }
  }
  return actual;
}

/**
 * What became of each file that a plan changes. Git's guess at a rename counts only where the plan
 * does not itself say which file goes where.
 */
export function actualEnds(
  histories: readonly FileHistory[],
  { paths, renames }: ActualFiles,
): Map<FileHistory, FileVersion> {
  const plannedPaths = new Set(histories.flatMap(({ end }) => (end.file ? end.path : [])));
  const endOf = ({ start, end }: FileHistory): FileVersion => {
    const [atStart = start, atEnd] = [start, end].map(({ path }) => paths.get(path)?.new);
    if (!start.file) return atEnd?.file ? atEnd : atStart;
    const hasLeft = !atStart.file || plannedPaths.has(start.path);
    if (end.path !== start.path && atEnd?.file && hasLeft) return atEnd;
    const target = renames.get(start.path);
    const isRenamed = !atStart.file && target !== undefined && !plannedPaths.has(target);
    return (isRenamed && paths.get(target)?.new) || atStart;
  };

  const ends = new Map<FileHistory, FileVersion>();
  const taken = new Set<string>();
  for (const history of histories) {
    const end = endOf(history);
    // A file that was to take the place of another has none if that one stayed.
    ends.set(history, taken.has(end.path) ? { path: end.path } : end);
    if (end.file) taken.add(end.path);
  }
  return ends;
}

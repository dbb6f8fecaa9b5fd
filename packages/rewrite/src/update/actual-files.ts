import type { Outcome } from "@plandiff/verify";
import {
  appliedSteps,
  type FileVersion,
  type Step,
  versionWith,
  type Weave,
} from "@plandiff/verify";

/** One file of a plan that is applied to the base of a change. */
export interface PlannedFile {
  weave: Weave;
  /** The file as the base has it, and with the pending diffs made. */
  start: FileVersion;
  end: FileVersion;
  /** The diffs that the base does not have. */
  remaining: Step[];
}

/** Each file that a plan's diffs change. */
export function plannedFiles({ weaves }: Outcome): PlannedFile[] {
  return weaves().map((weave) => {
    const applied = appliedSteps(weave);
    const remaining = weave.steps.slice(applied.length);
    return { weave, start: versionWith(weave, applied), end: versionWith(weave), remaining };
  });
}

/** The text files of a change that was really made. */
export interface ActualFiles {
  /** Each path that the change touches, before and after it. */
  paths: Map<string, { old: FileVersion; new: FileVersion }>;
  renames: Map<string, string>;
}

/** Reads them off the draft of the change, beside its base. */
export function actualFiles(draft: Outcome): ActualFiles {
  const actual: ActualFiles = { paths: new Map(), renames: new Map() };
  for (const { start, end } of plannedFiles(draft)) {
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
  planned: readonly PlannedFile[],
  { paths, renames }: ActualFiles,
): Map<PlannedFile, FileVersion> {
  const plannedPaths = new Set(planned.flatMap(({ end }) => (end.file ? end.path : [])));
  const endOf = ({ start, end }: PlannedFile): FileVersion => {
    const [atStart = start, atEnd] = [start, end].map(({ path }) => paths.get(path)?.new);
    if (!start.file) return atEnd?.file ? atEnd : atStart;
    const hasLeft = !atStart.file || plannedPaths.has(start.path);
    if (end.path !== start.path && atEnd?.file && hasLeft) return atEnd;
    const target = renames.get(start.path);
    const isRenamed = !atStart.file && target !== undefined && !plannedPaths.has(target);
    return (isRenamed && paths.get(target)?.new) || atStart;
  };

  const ends = new Map<PlannedFile, FileVersion>();
  const taken = new Set<string>();
  for (const file of planned) {
    const end = endOf(file);
    // A file that was to take the place of another has none if that one stayed.
    ends.set(file, taken.has(end.path) ? { path: end.path } : end);
    if (end.file) taken.add(end.path);
  }
  return ends;
}

import { posix } from "node:path";
import { matchesPatterns, type SnapshotFile } from "@plandiff/core";

/** Whether a file must be kept out of everything that an agent is given. */
export type IsExcluded = (file: SnapshotFile) => boolean;

const submoduleMode = "160000";

/** Returns a test of whether a file's old or new path matches some `.gitignore` patterns. */
export function matchesFile(patterns: readonly string[]): IsExcluded {
  const matches = matchesPatterns(patterns);
  return ({ path, oldPath = path, oldMode, newMode }) => {
    const slash = [oldMode, newMode].includes(submoduleMode) ? "/" : "";
    return matches(path + slash) || matches(oldPath + slash);
  };
}

/**
 * Returns a test of whether a text mentions one of these files by its old or new name. A note may
 * have been written before the file was excluded, and so may reveal something about it.
 */
export function mentionsAny(excluded: readonly SnapshotFile[]): (text: string) => boolean {
  const paths = excluded.flatMap(({ path, oldPath = path }) => [path, oldPath]);
  const names = [...new Set(paths.map((path) => posix.basename(path).normalize()))];
  return (text) => {
    const normal = text.normalize();
    return names.some((name) => normal.includes(name));
  };
}

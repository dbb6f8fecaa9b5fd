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
 * The paths of a change that stay out of an agent's input. A series of patches can change an
 * excluded file under an earlier or a later name, so exclusion follows its renames and copies.
 */
export function excludedPaths(files: readonly SnapshotFile[], isExcluded: IsExcluded): Set<string> {
  const paths = new Set<string>();
  for (const file of files) {
    if (isExcluded(file) || paths.has(file.oldPath ?? file.path)) paths.add(file.path);
  }
  for (const { path, oldPath = path, status } of files.toReversed()) {
    if (status === "renamed" && paths.has(path)) paths.add(oldPath);
  }
  return paths;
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

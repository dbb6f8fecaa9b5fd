import { posix } from "node:path";
import type { SnapshotFile } from "@plandiff/core";

/**
 * The paths of a change that stay out of an agent's input. A series of patches can change an
 * excluded file under an earlier or a later name, so exclusion follows its renames and copies.
 */
export function excludedPaths(
  files: readonly SnapshotFile[],
  isExcluded: (file: SnapshotFile) => boolean,
): Set<string> {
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
 * Gives the test of whether a text names one of these files, by its new or its old name. A note may
 * have been written with sight of a file that is now excluded, and speak of it.
 */
export function namesAny(excluded: readonly SnapshotFile[]): (text: string) => boolean {
  const paths = excluded.flatMap(({ path, oldPath = path }) => [path, oldPath]);
  const names = [...new Set(paths.map((path) => posix.basename(path).normalize()))];
  return (text) => {
    const normal = text.normalize();
    return names.some((name) => normal.includes(name));
  };
}

import { matchesPatterns } from "@plandiff/core";
import { fromByteString, toByteString } from "@plandiff/repo";
import type { PathCode } from "../diagnostics.ts";
import { pathsBelow } from "../paths.ts";

/** The diagnostic for a path that is left out. */
export type Skip = [code: PathCode, message: string];

/** The paths that are always left out of both folders, each with the diagnostic that explains it. */
export function reservedPaths(
  roots: readonly string[],
  omit: readonly string[],
): Map<string, Skip> {
  const below = (paths: readonly string[], skip: Skip): [string, Skip][] =>
    roots.flatMap((root) => pathsBelow(root, paths)).map((path) => [toByteString(path), skip]);
  return new Map([
    ...below(omit, ["own-output", "is left out: it is this command's output"]),
    ...below(roots, ["nested-folder", "is left out: it is one of the two folders"]),
  ]);
}

/**
 * Returns a factory of matchers for `.gitignore` patterns. A matcher caches every path that it
 * sees, so each folder gets a new one to limit memory use.
 */
export function ignoreMatchers(
  patterns: readonly string[],
): () => (path: string, isFolder: boolean) => boolean {
  if (patterns.length === 0) return () => () => false;
  return () => {
    const matches = matchesPatterns(patterns);
    return (path, isFolder) => matches(fromByteString(path) + (isFolder ? "/" : ""));
  };
}

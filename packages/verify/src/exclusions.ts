import { matchesPatterns, type ReadEntry } from "@plandiff/core";

/** What `--exclude` matches. */
export interface Exclusions {
  has(path: string): boolean;
  /** The same reader. The submodules that it meets count as folders, so that `vendor/` matches. */
  watch(read: ReadEntry): ReadEntry;
}

/** Reads patterns as the lines of a `.gitignore` at the repository's root. */
export function createExclusions(lines: readonly string[]): Exclusions {
  const matches = matchesPatterns(lines);
  const submodules = new Set<string>();
  return {
    has: (path) => matches(submodules.has(path) ? `${path}/` : path),
    watch: (read) => async (path) => {
      const entry = await read(path);
      if (entry.type === "submodule") submodules.add(path);
      return entry;
    },
  };
}

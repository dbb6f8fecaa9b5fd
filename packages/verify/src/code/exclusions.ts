import { type Entry, matchesPatterns } from "@plandiff/core";

/** What `--exclude` matches. */
export interface Exclusions {
  has(path: string): boolean;
  /** Takes note of an entry, and returns it. A submodule then counts as a folder, as in `vendor/`. */
  note(path: string, entry: Entry): Entry;
}

/** Reads patterns as the lines of a `.gitignore`. */
export function createExclusions(lines: readonly string[]): Exclusions {
  const matches = matchesPatterns(lines);
  const submodules = new Set<string>();
  return {
    has: (path) => matches(submodules.has(path) ? `${path}/` : path),
    note(path, entry) {
      if (entry.type === "submodule") submodules.add(path);
      return entry;
    },
  };
}

import { posix } from "node:path";
import { type Entry, matchesPatterns } from "@plandiff/core";

/** What `--exclude` matches. Paths start at the plans' root, and leave it with `../`. */
export interface Exclusions {
  has(path: string): boolean;
  /** Takes note of an entry, and returns it. A submodule then counts as a folder, as in `vendor/`. */
  note(path: string, entry: Entry): Entry;
}

/**
 * Reads patterns as the lines of a `.gitignore` in the plans' root. `prefix` is the way there from
 * the top of the repository.
 */
export function createExclusions(lines: readonly string[], prefix = ""): Exclusions {
  const matchesInside = matchesPatterns(lines);
  const matchesOutside = matchesPatterns(lines.flatMap((line) => outsidePattern(line, prefix)));
  const submodules = new Set<string>();
  return {
    has(path) {
      const name = submodules.has(path) ? `${path}/` : path;
      return name.startsWith("../")
        ? matchesOutside(posix.join(prefix, name))
        : matchesInside(name);
    },
    note(path, entry) {
      if (entry.type === "submodule") submodules.add(path);
      return entry;
    },
  };
}

/** A pattern as read from the top of the repository, if it can match a file outside the root. */
function outsidePattern(line: string, prefix: string): string[] {
  const negation = line.startsWith("!") ? "!" : "";
  const pattern = line.slice(negation.length);
  if (pattern.startsWith("../")) return [`${negation}/${posix.join(prefix, pattern)}`];
  const matchesAtAnyDepth = pattern.startsWith("**/") || !/\/./.test(pattern);
  return matchesAtAnyDepth ? [line] : [];
}

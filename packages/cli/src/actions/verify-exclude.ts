import type { ReadEntry } from "@plandiff/diff";
import ignore from "ignore";

/** What `--exclude` matches. */
export interface Exclusions {
  has(path: string): boolean;
  /** The same reader. The submodules that it meets count as folders, so that `vendor/` matches. */
  watch(read: ReadEntry): ReadEntry;
}

/** Reads patterns as the lines of a `.gitignore` at the repository's root. */
export function createExclusions(lines: readonly string[]): Exclusions {
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(
    // A shell completes a name to `./name`, which git would match with nothing.
    lines.map((line) => line.replace(/^(!?)\.\//, "$1/").normalize()),
  );
  const submodules = new Set<string>();
  return {
    has: (path) =>
      path !== "" && patterns.ignores(path.normalize() + (submodules.has(path) ? "/" : "")),
    watch: (read) => async (path) => {
      const entry = await read(path);
      if (entry.type === "submodule") submodules.add(path);
      return entry;
    },
  };
}

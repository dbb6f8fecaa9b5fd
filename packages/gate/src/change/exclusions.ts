import { posix } from "node:path";
import { matchesPatterns } from "@plandiff/core";

/**
 * Reads the patterns of `--exclude` as the lines of a `.gitignore` in the plans' root. `prefix` is
 * the way there from the top of the repository. A path leaves the root with `../`, and a folder's
 * ends in a slash.
 */
export function matchesExclusions(
  lines: readonly string[],
  prefix = "",
): (path: string) => boolean {
  const matchesInside = matchesPatterns(lines);
  const matchesOutside = matchesPatterns(lines.flatMap((line) => outsidePattern(line, prefix)));
  return (path) =>
    path.startsWith("../") ? matchesOutside(posix.join(prefix, path)) : matchesInside(path);
}

/** A pattern as read from the top of the repository, if it can match a file outside the root. */
function outsidePattern(line: string, prefix: string): string[] {
  const negation = line.startsWith("!") ? "!" : "";
  const pattern = line.slice(negation.length);
  if (pattern.startsWith("../")) return [`${negation}/${posix.join(prefix, pattern)}`];
  const matchesAtAnyDepth = pattern.startsWith("**/") || !/\/./.test(pattern);
  return matchesAtAnyDepth ? [line] : [];
}

import ignore from "ignore";

/**
 * Tells whether a path from the root matches some patterns, read in order as the lines of a
 * `.gitignore`. A folder's path ends in a slash.
 */
export function matchesPatterns(lines: readonly string[]): (path: string) => boolean {
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(
    // A shell completes a name to `./name`, which git would match with nothing.
    lines.map((line) => line.replace(/^(!?)\.\//, "$1/").normalize()),
  );
  return (path) => path !== "" && patterns.ignores(path.normalize());
}

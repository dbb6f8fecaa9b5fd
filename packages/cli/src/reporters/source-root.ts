import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";

/**
 * The folder that CI services count paths from: the repository around the working directory, or
 * GitHub's workspace where that was checked out without git, or else the working directory.
 */
export function sourceRoot(): string {
  const { GITHUB_WORKSPACE } = process.env;
  const workspace =
    GITHUB_WORKSPACE && existsSync(GITHUB_WORKSPACE) && realpathSync(GITHUB_WORKSPACE);
  for (let folder = process.cwd(); ; folder = dirname(folder)) {
    if (folder === workspace || existsSync(join(folder, ".git"))) return folder;
    if (dirname(folder) === folder) return process.cwd();
  }
}

/** A report's path as seen from `root`, with `/`. Gives nothing for a file outside it. */
export function pathFromRoot(root: string, file: string): string | undefined {
  const parts = relative(root, file).split(sep);
  return parts[0] === ".." || isAbsolute(parts.join(sep)) ? undefined : parts.join("/");
}

import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";

/**
 * The folder that paths in CI reports are relative to. It is the root of the git repository, or
 * GitHub's workspace if the code was checked out without git, or else the working directory.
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

/** A file's path relative to `root`, with forward slashes, or `undefined` if it is outside. */
export function pathFromRoot(root: string, file: string): string | undefined {
  const parts = relative(root, file).split(sep);
  return parts[0] === ".." || isAbsolute(parts.join(sep)) ? undefined : parts.join("/");
}

import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";

/** The ignore files that apply inside a folder, outermost first. */
export type GitIgnores = readonly { folder: string; patterns: Ignore }[];

/** The ignore files for an absolute folder: its own, and its parents' up to the repository's root. */
export function gitIgnoresAt(folder: string): GitIgnores {
  const parent = dirname(folder);
  const isTop = parent === folder || isRepository(folder);
  return enterFolder(isTop ? [] : gitIgnoresAt(parent), folder);
}

/** The ignore files for a folder, given those of its parent. */
export function enterFolder(outer: GitIgnores, folder: string): GitIgnores {
  const own = readIgnores(folder, ".gitignore");
  if (isRepository(folder)) return [...readIgnores(folder, ".git/info/exclude"), ...own];
  // An outer file may ignore this folder, but the user or an inner file has included it again.
  const inherited = outer.map((file) => {
    const path = pathFrom(file.folder, folder);
    if (!file.patterns.ignores(`${path}/`)) return file;
    const exception = `!/${path.replace(/[\\*?[\]]/g, "\\$&")}/`;
    return { ...file, patterns: createPatterns().add(file.patterns).add([exception]) };
  });
  return [...inherited, ...own];
}

/** Whether git ignores a path, given the ignore files of its folder. */
export function isIgnored(ignores: GitIgnores, path: string, isFolder: boolean): boolean {
  for (const { folder, patterns } of ignores.toReversed()) {
    const { ignored, unignored } = patterns.test(pathFrom(folder, path) + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function readIgnores(folder: string, name: string): GitIgnores {
  try {
    return [{ folder, patterns: createPatterns().add(readFileSync(join(folder, name), "utf8")) }];
  } catch {
    // As in git, an ignore file that is missing or unreadable ignores nothing.
    return [];
  }
}

function createPatterns(): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true });
}

function isRepository(folder: string): boolean {
  return existsSync(join(folder, ".git"));
}

function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";

/** The nearest folder at or above this one that holds `.git`. */
export function findGitRoot(folder: string): string | undefined {
  const here = resolve(folder);
  if (existsSync(join(here, ".git"))) return here;
  return dirname(here) === here ? undefined : findGitRoot(dirname(here));
}

/** Git's folder for a working tree. In a linked worktree or a submodule, the file `.git` names it. */
export async function gitFolderOf(root: string): Promise<string> {
  const link = await readFile(join(root, ".git"), "utf8").catch(() => "");
  return resolve(root, /^gitdir: (.+)/.exec(link)?.[1] ?? ".git");
}

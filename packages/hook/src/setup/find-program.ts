import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { findExecutable } from "@plandiff/system";

/** Where a package manager puts plandiff, from the folder of a project's `package.json`. */
export const usualProgram = "node_modules/.bin/plandiff";

/** The path from a repository's root to the nearest plandiff that is installed in it. */
export function findProgram(root: string): string | undefined {
  for (let folder = resolve("."); ; folder = dirname(folder)) {
    const program = join(folder, usualProgram);
    if (existsSync(program)) return relative(root, program).replaceAll(sep, "/");
    if (folder === root || folder === dirname(folder)) return undefined;
  }
}

/** Whether a hook will find plandiff on the PATH. npx adds a folder that a hook will not have. */
export async function isOnPath(): Promise<boolean> {
  const found = await findExecutable("plandiff");
  return found !== undefined && !/node_modules[\\/]\.bin/.test(found);
}

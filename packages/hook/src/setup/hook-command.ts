import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { findExecutable, UsageError } from "@plandiff/system";
import { shellWord } from "../project.ts";

/**
 * The shell command for a hook. It names the installed program, because npx is slow and looks in
 * the registry for what is missing. Exit code 2 would block the agent, so every failure becomes 1.
 */
export async function hookCommand(root: string, rootInShell: string): Promise<string> {
  return `${await findProgram(root, rootInShell)} hook || exit 1`;
}

/** Whether a command runs `plandiff hook`, however the user has written it. */
export function isHookCommand(command: unknown): boolean {
  return typeof command === "string" && /plandiff\S* hook\b/.test(command);
}

async function findProgram(root: string, rootInShell: string): Promise<string> {
  for (let folder = resolve("."); ; folder = dirname(folder)) {
    const program = join(folder, "node_modules/.bin/plandiff");
    if (existsSync(program)) {
      return `"${rootInShell}"/${shellWord(relative(root, program).replaceAll(sep, "/"))}`;
    }
    if (folder === root || folder === dirname(folder)) break;
  }
  // npx puts a folder of its own on the PATH, which a hook will not have.
  const onPath = await findExecutable("plandiff");
  if (onPath !== undefined && !/node_modules[\\/]\.bin/.test(onPath)) return "plandiff";
  throw new UsageError(
    "a hook needs plandiff in this repository's node_modules or on the PATH. Install it, and run this again.",
  );
}

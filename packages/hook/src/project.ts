import { resolve } from "node:path";
import { findGitRoot } from "@plandiff/system";
import type { HookEvent } from "./event.ts";

/** The folder of the code that the agent works on. */
export function projectOf({ cwd }: HookEvent): string {
  return findGitRoot(cwd) ?? resolve(cwd);
}

/** A word for a POSIX shell, quoted if it has to be. */
export function shellWord(text: string): string {
  return /^[\w./=-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** A plandiff command for an agent to run, in backticks. It cannot install a package. */
export function commandFor(...args: string[]): string {
  return `\`npx --no-install plandiff ${args.map(shellWord).join(" ")}\``;
}

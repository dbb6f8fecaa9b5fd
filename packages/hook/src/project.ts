import { resolve } from "node:path";
import { isWorktreeOf } from "@plandiff/repo";
import { findGitRoot } from "@plandiff/system";
import type { HookEvent } from "./event.ts";

/**
 * The folder of the code that the agent works on. An event's `cwd` can be anywhere, so the project's
 * folder wins. But that stays behind when Claude Code enters a worktree, and only `cwd` follows.
 */
export async function projectOf({ cwd }: HookEvent): Promise<string> {
  const here = rootOf(cwd);
  const project = rootOf(process.env.CLAUDE_PROJECT_DIR || cwd);
  return here === project || (await isWorktreeOf(here, project)) ? here : project;
}

function rootOf(folder: string): string {
  return findGitRoot(folder) ?? resolve(folder);
}

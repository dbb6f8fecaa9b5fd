import { userInfo } from "node:os";
import { findCommit } from "./repository.ts";
import { queryGit } from "./run-git.ts";

/** The name that git knows the user by in a folder, or else their login name. */
export async function userName(folder: string): Promise<string> {
  const name = await queryGit({ folder }, ["config", "user.name"]).catch(() => undefined);
  return name || userInfo().username;
}

/** The commit that is checked out in a folder, or `null` if there is none. */
export async function headCommit(folder: string): Promise<string | null> {
  return (await findCommit({ folder }, "HEAD").catch(() => undefined)) ?? null;
}

/** Whether a folder is in a worktree that `git worktree add` made of another folder's repository. */
export async function isWorktreeOf(folder: string, other: string): Promise<boolean> {
  const ask = (folder: string, option: string): Promise<string | undefined> =>
    queryGit({ folder }, ["rev-parse", "--path-format=absolute", option]).catch(() => undefined);
  const shared = await ask(folder, "--git-common-dir");
  return (
    shared !== (await ask(folder, "--git-dir")) && shared === (await ask(other, "--git-common-dir"))
  );
}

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

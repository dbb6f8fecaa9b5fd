import { createTree, type Tree } from "@plandiff/core";
import { findGitRoot } from "@plandiff/system";
import { type GitRepo, type Own, openGitRepo } from "./git-repo.ts";
import { openCheckout } from "./open-checkout.ts";

/** The code in a folder, which need not be in a git repository. */
export interface Repo {
  /** The files on the disk, as `openCheckout` reads them. */
  checkout(withStoredEndings?: ReadonlySet<string>): Promise<Tree>;
  /** Rejects with a `RepoError` if there is no repository, or no git. */
  git(): Promise<GitRepo>;
}

/** The folder that a plan's paths start from: the given one, or the nearest that holds `.git`. */
export function folderOf({ repo }: { repo?: string }): string {
  return repo ?? findGitRoot(".") ?? ".";
}

/** Gives `use` the code in a folder. Nothing is opened before it is used, and all is closed after. */
export async function withRepo<Result>(
  options: { repo?: string },
  use: (repo: Repo) => Promise<Result>,
): Promise<Result> {
  const folder = folderOf(options);
  const opened: { close(): Promise<void> }[] = [];
  const own: Own = (each) => {
    opened.push(each);
    return each;
  };
  let git: Promise<GitRepo> | undefined;
  try {
    return await use({
      checkout: async (withStoredEndings) =>
        createTree(own(await openCheckout(folder, withStoredEndings)).read),
      git: () => (git ??= openGitRepo(folder, own)),
    });
  } finally {
    // A scratch folder is removed only once the processes that read it have ended.
    for (const each of opened.reverse()) await each.close();
  }
}

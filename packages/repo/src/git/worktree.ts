import { submoduleMode } from "@plandiff/core";
import { type Listing, parseListing } from "./listing.ts";
import type { Repository } from "./repository.ts";
import { type GitOptions, runGit, splitRecords } from "./run-git.ts";
import { copyIndex, openInScratch } from "./scratch.ts";
import { stageAll } from "./stage.ts";

/** The working tree, staged in a scratch index. */
interface StagedWorktree {
  listing: Listing;
  /** Runs git with that index and its objects. */
  git: GitOptions;
  close(): Promise<void>;
}

/**
 * Stages the working tree as `git add --all` would, so its line endings and modes are those of a
 * commit. Nothing is written to `.git`. Files that match `skip` are not read, and are listed as
 * they are in the index.
 */
export function stageWorktree(
  repository: Repository,
  skip: (path: string) => boolean,
): Promise<StagedWorktree> {
  return openInScratch(repository, async (scratch) => {
    await copyIndex(repository, scratch);
    const git = scratch.staging;
    const { nested } = await stageAll(git, skip);
    const listing = parseListing(splitRecords(await runGit(git, ["ls-files", "-z", "--stage"])));
    // A nested repository may have no commit yet, so it gets no id.
    for (const path of nested) listing.set(path, { mode: submoduleMode, id: "" });
    return { listing, git, close: async () => {} };
  });
}

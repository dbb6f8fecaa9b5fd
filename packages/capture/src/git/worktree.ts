import { findRenames } from "./renames.ts";
import { describeRepository } from "./repository.ts";
import { type GitOptions, runGit, splitRecords } from "./run-git.ts";
import { copyIndex, openInScratch } from "./scratch.ts";
import { stageAll } from "./stage.ts";
import { openListing, parseListing, submoduleMode, type Version } from "./version.ts";

/** The working tree, as git would store it. */
interface Worktree extends Version {
  /** The new path of each file that was renamed since a commit, given by its id. */
  renamesSince(commit: string): Promise<ReadonlyMap<string, string>>;
}

/**
 * Opens the working tree as `git add --all` would store it, so its line endings and modes are those
 * of a commit. Nothing is written to `.git`. Files that match `skip` are not read, and are listed
 * as they are in the index.
 */
export async function openWorktree(
  git: GitOptions,
  skip: (path: string) => boolean,
): Promise<Worktree> {
  const repository = await describeRepository(git);
  return openInScratch(repository, async (scratch) => {
    await copyIndex(repository, scratch);
    const { nested } = await stageAll(scratch.staging, skip);
    const staged = await runGit(scratch.staging, ["ls-files", "-z", "--stage"]);
    const listing = parseListing(splitRecords(staged));
    // A nested repository may have no commit yet, so it gets no id.
    for (const path of nested) listing.set(path, { mode: submoduleMode, id: "" });
    return {
      ...openListing(scratch.staging, listing),
      renamesSince: (commit) => findRenames(scratch.staging, ["diff-index", "--cached", commit]),
    };
  });
}

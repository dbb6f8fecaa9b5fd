import { describeRepository } from "./repository.ts";
import { type GitPlace, records, runGit } from "./run-git.ts";
import { copyIndex, openInScratch } from "./scratch.ts";
import { stageAll } from "./stage.ts";
import { openListing, submoduleMode, type Version } from "./version.ts";

/**
 * Opens the working tree as `git add --all` would store it, so with the line endings and modes of
 * a commit. Git writes to a scratch index and object folder, and `.git` stays as it is. A file for
 * which `skip` holds is not read, and is listed as the index has it.
 */
export async function openWorktree(
  place: GitPlace,
  skip: (path: string) => boolean,
): Promise<Version> {
  const repository = await describeRepository(place);
  return openInScratch(repository, async (scratch) => {
    await copyIndex(repository, scratch);
    const { nested } = await stageAll(scratch.staging, skip);
    const listing = new Map<string, { mode: string; id: string }>();
    for (const record of records(await runGit(scratch.staging, ["ls-files", "-z", "--stage"]))) {
      const tab = record.indexOf("\t");
      const [mode = "", id = ""] = record.slice(0, tab).split(" ");
      listing.set(record.slice(tab + 1), { mode, id });
    }
    // These may have no commit to name.
    for (const path of nested) listing.set(path, { mode: submoduleMode, id: "" });
    return openListing(scratch.staging, listing);
  });
}

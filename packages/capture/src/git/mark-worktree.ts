import type { SnapshotFile } from "@plandiff/core";
import type { Context } from "../change.ts";
import { describeFiles } from "../snapshot-files.ts";
import { storeWorktree } from "./diff-worktree.ts";
import { readDiff } from "./read-diff.ts";
import { openRepository, worktreeRoot } from "./repository.ts";
import { type GitPlace, records, runGit } from "./run-git.ts";
import { copyIndex, openInScratch } from "./scratch.ts";

/** A working tree as it was at one moment. */
export interface WorktreeMark {
  /** The files that have changed since, whether or not they were committed. */
  changes(context: Context): Promise<SnapshotFile[]>;
  close(): Promise<void>;
}

/** Stores a repository's working tree in a temporary folder. `.git` stays as it is. */
export async function markWorktree(folder: string, context: Context): Promise<WorktreeMark> {
  const found = await openRepository(folder, context.signal);
  const repository = { ...found, folder: worktreeRoot(found) };
  return openInScratch(repository, async (scratch) => {
    await copyIndex(repository, scratch);
    // What is in doubt is said once, about the tree at the end.
    await storeWorktree(repository, scratch, { ...context, note() {} });
    const base = (await runGit(scratch.staging, ["write-tree"])).toString().trim();
    return {
      // The scratch index is kept, so that a file which is ignored by now does not look deleted.
      async changes(later) {
        const { signal, previewBytes } = later;
        const real = { ...repository, signal };
        const isolated = { ...scratch.isolated, signal };
        const staging = { ...scratch.staging, signal };
        await adoptForced(real, staging);
        const omit = await storeWorktree(real, { isolated, staging }, later);
        return describeFiles((await readDiff(isolated, { base, omit, previewBytes })).patch);
      },
      close: async () => {},
    };
  });
}

/** Takes in the ignored files that have been added by force, which no search for new files finds. */
async function adoptForced(real: GitPlace, staging: GitPlace): Promise<void> {
  const list = async (place: GitPlace): Promise<string[]> => {
    const args = ["ls-files", "-z", "--stage", "--cached", "--ignored", "--exclude-standard"];
    return records(await runGit(place, args), "latin1");
  };
  const nameOf = (record: string): string => record.slice(record.indexOf("\t"));
  const tracked = await list(real);
  if (tracked.length === 0) return;
  const known = new Set((await list(staging)).map(nameOf));
  const added = tracked.filter((record) => !known.has(nameOf(record)));
  const input = Buffer.from(added.map((record) => `${record}\0`).join(""), "latin1");
  await runGit(staging, ["update-index", "-z", "--index-info"], input);
}

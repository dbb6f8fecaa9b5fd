import type { SnapshotFile } from "@plandiff/core";
import {
  copyIndex,
  type GitOptions,
  openAtRoot,
  openInScratch,
  requireWorktree,
  runGit,
  splitRecords,
} from "@plandiff/repo";
import type { CaptureContext } from "../change.ts";
import { describeFiles } from "../snapshot-files.ts";
import { storeWorktree } from "./diff-worktree.ts";
import { readDiff } from "./read-diff.ts";

/** A working tree as it was at one moment. */
export interface Checkpoint {
  /** The files that have changed since, whether or not they were committed. */
  changes(context: CaptureContext): Promise<SnapshotFile[]>;
  close(): Promise<void>;
}

/** Stores a repository's working tree in a temporary folder, without writing to `.git`. */
export async function checkpointWorktree(
  folder: string,
  context: CaptureContext,
): Promise<Checkpoint> {
  const repository = await openAtRoot(folder, context.signal);
  requireWorktree(repository);
  return openInScratch(repository, async (scratch) => {
    await copyIndex(repository, scratch);
    // Diagnostics are reported only once, for the final state of the tree.
    await storeWorktree(repository, scratch, { ...context, report() {} });
    const base = (await runGit(scratch.staging, ["write-tree"])).toString().trim();
    return {
      // The scratch index is reused, so that a file that has become ignored does not look deleted.
      async changes(later) {
        const { signal, previewBytes } = later;
        const real = { ...repository, signal };
        const isolated = { ...scratch.isolated, signal };
        const staging = { ...scratch.staging, signal };
        await copyForcedFiles(real, staging);
        const omit = await storeWorktree(real, { isolated, staging }, later);
        return describeFiles((await readDiff(isolated, { base, omit, previewBytes })).patch);
      },
      close: async () => {},
    };
  });
}

/** Copies the ignored files that were added with `git add --force`, which staging would miss. */
async function copyForcedFiles(real: GitOptions, staging: GitOptions): Promise<void> {
  const list = async (git: GitOptions): Promise<string[]> => {
    const args = ["ls-files", "-z", "--stage", "--cached", "--ignored", "--exclude-standard"];
    return splitRecords(await runGit(git, args), "latin1");
  };
  const nameOf = (record: string): string => record.slice(record.indexOf("\t"));
  const tracked = await list(real);
  if (tracked.length === 0) return;
  const known = new Set((await list(staging)).map(nameOf));
  const added = tracked.filter((record) => !known.has(nameOf(record)));
  const input = Buffer.from(added.map((record) => `${record}\0`).join(""), "latin1");
  await runGit(staging, ["update-index", "-z", "--index-info"], input);
}

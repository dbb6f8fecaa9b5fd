import { realpath } from "node:fs/promises";
import { join } from "node:path";
import { findGitRoot, gitFolderOf, tryLock } from "@plandiff/system";

/** Another run holds the repository. */
export class BusyError extends Error {
  override name = "BusyError";
}

/**
 * Runs a task while holding a lock on a folder's repository, or rejects with a `BusyError` if
 * another run holds it. Outside a repository there is no lock.
 */
export async function exclusively<Result>(
  folder: string,
  task: () => Promise<Result>,
): Promise<Result> {
  const root = await realpath(folder).then(findGitRoot, () => undefined);
  if (root === undefined) return task();
  // In the working tree, a command that runs `git clean` would remove the lock.
  const release = await tryLock(join(await gitFolderOf(root), "send"));
  if (!release)
    throw new BusyError(`${root} is busy: another run there has not sent its messages yet`);
  try {
    return await task();
  } finally {
    await release();
  }
}

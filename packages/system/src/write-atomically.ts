import { lstat, mkdir, open, readdir, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { followLinks, isOwnFile, prefixFor, temporaryPathFor } from "./own-files.ts";
import { createQueue } from "./queue.ts";

interface WriteOptions {
  /** Hides a new file, and any folder created for it, from other users. */
  isPrivate?: boolean;
  /**
   * Runs just before each try to replace the file. If it throws, the file is left as it was. No
   * other plandiff can replace the file between this and a try that succeeds.
   */
  beforeRename?(): Promise<void>;
}

/** How Windows refuses a rename while a scanner or an indexer has either file open. */
const inUse = ["EPERM", "EACCES", "EBUSY"];
const maxRetries = 12;
const abandonedAfterMs = 60_000;

// Two writes of one file would cancel each other, so those of one process take turns.
const enqueue = createQueue();

/**
 * Writes a file completely or not at all. It follows links, and keeps the file's owner and mode.
 * write-file-atomic does not fit here: it takes a short write, as on a full disk, for a whole one.
 */
export function writeAtomically(
  path: string,
  data: string | Uint8Array,
  options: WriteOptions = {},
): Promise<void> {
  // A write that another has cancelled finds its temporary file gone, and starts again.
  return enqueue(() => retryRename(["ENOENT"], () => writeOnce(path, data, options)));
}

async function writeOnce(
  path: string,
  data: string | Uint8Array,
  { isPrivate, beforeRename }: WriteOptions,
): Promise<void> {
  const target = await followLinks(path);
  const temporary = temporaryPathFor(target);
  const existing = await stat(target).catch(() => undefined);
  await mkdir(dirname(target), { recursive: true, mode: isPrivate ? 0o700 : undefined });
  const file = await open(temporary, "wx", isPrivate || existing ? 0o600 : undefined);
  try {
    await file.writeFile(data);
    if (existing) {
      // Not every user may change a file's owner, and not every file system has modes.
      await file.chown(existing.uid, existing.gid).catch(() => {});
      await file.chmod(existing.mode).catch(() => {});
    }
    // Private files are caches or temporary, so they need not survive a power cut.
    if (!isPrivate) await file.sync();
    await file.close();
    await removeOtherTemporaries(target, temporary);
    await retryRename(inUse, async () => {
      await beforeRename?.();
      await rename(temporary, target);
    });
  } catch (error) {
    // What cannot be removed now is removed by the next write.
    await file.close().finally(() => rm(temporary, { force: true }).catch(() => {}));
    throw error;
  }
}

/**
 * Clears what killed writes have left in the folder. That also cancels any write of the same file
 * that is under way, so a process that was suspended cannot wake up and rename over this write.
 */
async function removeOtherTemporaries(target: string, own: string): Promise<void> {
  const [folder, prefix] = [dirname(target), prefixFor(target)];
  for (const name of await readdir(folder).catch(() => [])) {
    if (!isOwnFile(name) || !name.endsWith(".tmp") || name === basename(own)) continue;
    const path = join(folder, name);
    // In a shared folder it may be another user's.
    if (name.startsWith(prefix) || (await isAbandoned(path))) await rm(path).catch(() => {});
  }
}

function isAbandoned(path: string): Promise<boolean> {
  return lstat(path).then(
    ({ mtimeMs }) => Date.now() - mtimeMs > abandonedAfterMs,
    () => false,
  );
}

/** Repeats a task, for about two seconds, while its rename fails with one of some codes. */
async function retryRename(codes: string[], task: () => Promise<void>): Promise<void> {
  for (let retry = 1; ; retry++) {
    try {
      return await task();
    } catch (error) {
      const { syscall, code = "" } = error as NodeJS.ErrnoException;
      if (syscall !== "rename" || !codes.includes(code) || retry > maxRetries) throw error;
      // The wait varies, so that two processes do not stay in step.
      await sleep(25 * retry * (0.5 + Math.random()));
    }
  }
}

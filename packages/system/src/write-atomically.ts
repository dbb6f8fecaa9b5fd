import { randomUUID } from "node:crypto";
import { mkdir, open, realpath, rename, rm, stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { createQueue } from "./queue.ts";

interface WriteOptions {
  /** Hides a new file, and any folder created for it, from other users. */
  isPrivate?: boolean;
  /** Runs just before the file is replaced. If it throws, the file is left as it was. */
  beforeRename?(): Promise<void>;
}

// write-file-atomic does not fit here. It takes a short write, as on a full disk, for a complete
// one, and a running capture cannot leave out a temporary file whose name is new for each write.
const temporaryName = `.plandiff-${randomUUID()}.tmp`;
// All writes share that name, so they run one at a time.
const enqueue = createQueue();

/** Writes a file completely or not at all. It follows links, and keeps the file's owner and mode. */
export function writeAtomically(
  path: string,
  data: string | Uint8Array,
  { isPrivate, beforeRename }: WriteOptions = {},
): Promise<void> {
  return enqueue(async () => {
    const target = await followLinks(path);
    const temporary = await temporaryPathFor(target);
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
      await beforeRename?.();
      await rename(temporary, target);
    } catch (error) {
      await file.close().finally(() => rm(temporary, { force: true }));
      throw error;
    }
  });
}

/** The temporary file that `writeAtomically` fills before renaming it to `path`. */
export async function temporaryPathFor(path: string): Promise<string> {
  return join(dirname(await followLinks(path)), temporaryName);
}

function followLinks(path: string): Promise<string> {
  return realpath(path).catch(() => resolve(path));
}

import { randomUUID } from "node:crypto";
import { mkdir, open, realpath, rename, rm, stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";

interface WriteOptions {
  /** Keeps a new file, and any folder made for it, from other users. */
  isPrivate?: boolean;
  /** Runs just before the rename, and may throw. */
  confirm?(): Promise<void>;
}

// write-file-atomic makes up a name for each write, which a capture that is under way cannot omit.
const temporaryName = `.plandiff-${randomUUID()}.tmp`;
let busy: Promise<unknown> = Promise.resolve();

/** Writes a file whole or not at all. Writes take turns, since they share a temporary name. */
export function writeWhole(
  path: string,
  data: string | Uint8Array,
  options: WriteOptions = {},
): Promise<void> {
  const written = busy.then(() => write(path, data, options));
  busy = written.catch(() => {});
  return written;
}

/** The file that `writeWhole` fills before it gives it this path. */
export async function temporaryFor(path: string): Promise<string> {
  return join(dirname(await followLinks(path)), temporaryName);
}

function followLinks(path: string): Promise<string> {
  return realpath(path).catch(() => resolve(path));
}

async function write(
  path: string,
  data: string | Uint8Array,
  { isPrivate, confirm }: WriteOptions,
): Promise<void> {
  const target = await followLinks(path);
  const temporary = await temporaryFor(target);
  const before = await stat(target).catch(() => undefined);
  await mkdir(dirname(target), { recursive: true, mode: isPrivate ? 0o700 : undefined });
  const file = await open(temporary, "wx", isPrivate || before ? 0o600 : undefined);
  try {
    try {
      await file.writeFile(data);
      if (before) {
        // Not every user may give a file away, and not every file system has modes.
        await file.chown(before.uid, before.gid).catch(() => {});
        await file.chmod(before.mode).catch(() => {});
      }
      // What is private is a cache or temporary, so it need not outlast a power cut.
      if (!isPrivate) await file.sync();
    } finally {
      await file.close();
    }
    await confirm?.();
    await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}

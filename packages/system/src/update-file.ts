import { readFile } from "node:fs/promises";
import { errorReason, UsageError } from "./errors.ts";
import { waitForLock } from "./lock.ts";
import { followLinks } from "./own-files.ts";
import { writeAtomically } from "./write-atomically.ts";

/** Is given a file's bytes, if it exists, and the way to replace them. It may be run again. */
type Update<Result> = (
  bytes: Buffer | undefined,
  write: (text: string) => Promise<void>,
) => Promise<Result>;

/** The file changed between reading and writing it. */
class Overtaken extends Error {}

const maxAttempts = 10;

/**
 * Reads a file and writes it whole, and loses nobody else's write. The lock only lets processes take
 * turns. An editor or git takes none, and a holder can lose it, so the write checks the file again.
 */
export async function updateFile<Result>(path: string, update: Update<Result>): Promise<Result> {
  const release = await waitForLock(await followLinks(path));
  try {
    for (let attempt = 0; attempt < maxAttempts; attempt++) {
      const bytes = await readIfExists(path);
      const beforeRename = async (): Promise<void> => {
        const now = await readIfExists(path);
        if (now && bytes ? !now.equals(bytes) : now !== bytes) throw new Overtaken();
      };
      try {
        return await update(bytes, (text) => writeAtomically(path, text, { beforeRename }));
      } catch (error) {
        if (!(error instanceof Overtaken)) throw error;
      }
    }
    throw new UsageError(`cannot write ${path}: it keeps changing`);
  } finally {
    await release();
  }
}

/** A file's bytes, or `undefined` if there is no such file. */
export function readIfExists(path: string): Promise<Buffer | undefined> {
  return readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return undefined;
    throw new UsageError(`cannot read ${path}: ${errorReason(error)}`);
  });
}

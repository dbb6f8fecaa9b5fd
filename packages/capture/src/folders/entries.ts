import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  type Stats,
} from "node:fs";
import { asRepoError, fromByteString, maxBytes, overMaxBytes, RepoError } from "@plandiff/repo";
import { isOwnFile } from "@plandiff/system";
import { yieldToEventLoop } from "./yield-to-event-loop.ts";

/** An entry in one of the two folders. Its paths are byte strings, since names need not be UTF-8. */
export interface Entry {
  root: string;
  /** The path from the root, with `/`. It is empty for the root itself. */
  path: string;
  stats: Stats;
}

const chunkBytes = 2 ** 20;
// A file may have been swapped for a link or a pipe since it was listed.
const readFlags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
// All captures share these. That is safe, as nothing is awaited between filling and comparing them.
const scratch = [Buffer.allocUnsafe(chunkBytes), Buffer.allocUnsafe(chunkBytes)] as const;

/** Reads the entry at a path, without following a link. */
export function entryAt(root: string, path: string): Entry {
  return { root, path, stats: withPath({ root, path }, (file) => lstatSync(file)) };
}

/** The names in a folder, except those of plandiff's locks and temporary files. */
export function listFolder(folder: Entry): Set<string> {
  const names = withPath(folder, (file) => readdirSync(file, "latin1"));
  const { stats } = entryAt(folder.root, folder.path);
  if (!stats.isDirectory() || stats.ino !== folder.stats.ino) throw changedError(folder);
  return new Set(names.filter((name) => !isOwnFile(name)));
}

/** Reads a whole file, or a link's target. */
export async function readContent(entry: Entry, signal?: AbortSignal): Promise<Buffer> {
  if (entry.stats.isSymbolicLink()) return withPath(entry, (file) => readlinkSync(file, "buffer"));
  if (entry.stats.size > maxBytes) throw readError(entry, `it is ${overMaxBytes}`, "too-large");
  const content = Buffer.allocUnsafe(entry.stats.size);
  return withFile(entry, async (fill) => {
    for (let at = 0; at < content.length; at += chunkBytes) {
      fill(content.subarray(at, at + chunkBytes));
      await yieldToEventLoop(signal);
    }
    return content;
  });
}

/** Whether two files, or two links, hold the same bytes. Files are compared in chunks. */
export async function sameContent(a: Entry, b: Entry, signal?: AbortSignal): Promise<boolean> {
  if (a.stats.isSymbolicLink()) {
    return (await readContent(a, signal)).equals(await readContent(b, signal));
  }
  if (a.stats.size !== b.stats.size) return false;
  return withFile(a, (fillA) =>
    withFile(b, async (fillB) => {
      for (let left = a.stats.size; left > 0; left -= chunkBytes) {
        const [x, y] = [scratch[0].subarray(0, left), scratch[1].subarray(0, left)];
        if (!fillA(x).equals(fillB(y))) return false;
        await yieldToEventLoop(signal);
      }
      return true;
    }),
  );
}

/** Lets `use` read a file from its start. Throws if the file has changed since it was listed. */
async function withFile<T>(
  entry: Entry,
  use: (fill: (chunk: Buffer) => Buffer) => Promise<T>,
): Promise<T> {
  const descriptor = withPath(entry, (file) => openSync(file, readFlags));
  try {
    const result = await use((chunk) => {
      for (let at = 0; at < chunk.length; ) {
        const count = readSync(descriptor, chunk, at, chunk.length - at, null);
        if (count === 0) throw changedError(entry);
        at += count;
      }
      return chunk;
    });
    const now = fstatSync(descriptor);
    const fields = ["ino", "size", "mtimeMs", "ctimeMs"] as const;
    if (fields.some((field) => now[field] !== entry.stats[field])) throw changedError(entry);
    return result;
  } catch (error) {
    throw fromSystemError(entry, error);
  } finally {
    closeSync(descriptor);
  }
}

type Location = Pick<Entry, "root" | "path">;

const fullPath = ({ root, path }: Location): string => (path ? `${root}/${path}` : root);
const shownPath = ({ path }: Location): string => fromByteString(path) || ".";

function withPath<T>(location: Location, call: (file: Buffer) => T): T {
  try {
    return call(Buffer.from(fullPath(location), "latin1"));
  } catch (error) {
    throw fromSystemError(location, error);
  }
}

function fromSystemError(location: Location, error: unknown): RepoError {
  // The entry existed a moment ago, when its folder was listed.
  if ((error as NodeJS.ErrnoException | undefined)?.code === "ENOENT")
    return changedError(location);
  return asRepoError(error, `read ${fromByteString(fullPath(location))}`, shownPath(location));
}

function changedError(location: Location): RepoError {
  return readError(location, "it changed while it was being read", "changed-while-read");
}

function readError(location: Location, cause: string, code: string): RepoError {
  const message = `cannot read ${fromByteString(fullPath(location))}: ${cause}`;
  return new RepoError(message, code, shownPath(location));
}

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
import { asCaptureError, CaptureError } from "../capture-error.ts";
import { fromBytes } from "../from-bytes.ts";
import { maxBytes, overMaxBytes } from "../limits.ts";
import type { Pause } from "./pace.ts";

/** Something in one of the two folders. Paths have a character for each byte: names need not be UTF-8. */
export interface Entry {
  root: string;
  /** From the root, with `/`. It is empty for the root itself. */
  path: string;
  stats: Stats;
}

const chunkBytes = 2 ** 20;
// A file may have been swapped for a link or a pipe since it was listed.
const readFlags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
// Shared by all captures, which is safe as nothing is awaited between filling and comparing them.
const scratch = [Buffer.allocUnsafe(chunkBytes), Buffer.allocUnsafe(chunkBytes)] as const;

/** Looks at a path without following it. */
export function entryAt(root: string, path: string): Entry {
  return { root, path, stats: attempt({ root, path }, (file) => lstatSync(file)) };
}

/** The names in a folder. */
export function listFolder(folder: Entry): Set<string> {
  const names = attempt(folder, (file) => readdirSync(file, "latin1"));
  const { stats } = entryAt(folder.root, folder.path);
  if (!stats.isDirectory() || stats.ino !== folder.stats.ino) throw changed(folder);
  return new Set(names);
}

/** All of a file, or a link's target. */
export async function readContent(entry: Entry, pause: Pause): Promise<Buffer> {
  if (entry.stats.isSymbolicLink()) return attempt(entry, (file) => readlinkSync(file, "buffer"));
  if (entry.stats.size > maxBytes) throw refusal(entry, `it is ${overMaxBytes}`, "too-large");
  const content = Buffer.allocUnsafe(entry.stats.size);
  return withFile(entry, async (fill) => {
    for (let at = 0; at < content.length; at += chunkBytes) {
      fill(content.subarray(at, at + chunkBytes));
      await pause();
    }
    return content;
  });
}

/** Whether two files, or two links, hold the same bytes. It keeps none of them in memory. */
export async function sameContent(a: Entry, b: Entry, pause: Pause): Promise<boolean> {
  if (a.stats.isSymbolicLink()) {
    return (await readContent(a, pause)).equals(await readContent(b, pause));
  }
  if (a.stats.size !== b.stats.size) return false;
  return withFile(a, (fillA) =>
    withFile(b, async (fillB) => {
      for (let left = a.stats.size; left > 0; left -= chunkBytes) {
        const [x, y] = [scratch[0].subarray(0, left), scratch[1].subarray(0, left)];
        if (!fillA(x).equals(fillB(y))) return false;
        await pause();
      }
      return true;
    }),
  );
}

/** Lets `use` read a file from its start, and fails unless the file stays as it was listed. */
async function withFile<T>(
  entry: Entry,
  use: (fill: (chunk: Buffer) => Buffer) => Promise<T>,
): Promise<T> {
  const descriptor = attempt(entry, (file) => openSync(file, readFlags));
  try {
    const result = await use((chunk) => {
      for (let at = 0; at < chunk.length; ) {
        const count = readSync(descriptor, chunk, at, chunk.length - at, null);
        if (count === 0) throw changed(entry);
        at += count;
      }
      return chunk;
    });
    const now = fstatSync(descriptor);
    const marks = ["ino", "size", "mtimeMs", "ctimeMs"] as const;
    if (marks.some((mark) => now[mark] !== entry.stats[mark])) throw changed(entry);
    return result;
  } catch (error) {
    throw failure(entry, error);
  } finally {
    closeSync(descriptor);
  }
}

type Place = Pick<Entry, "root" | "path">;

const fullPath = ({ root, path }: Place): string => (path ? `${root}/${path}` : root);
const shownPath = ({ path }: Place): string => fromBytes(path) || ".";

function attempt<T>(place: Place, call: (file: Buffer) => T): T {
  try {
    return call(Buffer.from(fullPath(place), "latin1"));
  } catch (error) {
    throw failure(place, error);
  }
}

function failure(place: Place, error: unknown): CaptureError {
  // It was there a moment ago, when its folder was listed.
  if ((error as NodeJS.ErrnoException | undefined)?.code === "ENOENT") return changed(place);
  return asCaptureError(error, `read ${fromBytes(fullPath(place))}`, shownPath(place));
}

function changed(place: Place): CaptureError {
  return refusal(place, "it changed while it was being read", "changed-while-read");
}

function refusal(place: Place, cause: string, code: string): CaptureError {
  const message = `cannot read ${fromBytes(fullPath(place))}: ${cause}`;
  return new CaptureError(message, code, shownPath(place));
}

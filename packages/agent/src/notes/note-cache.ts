import { readdir, readFile, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { errorReason, writeAtomically } from "@plandiff/system";
import envPaths from "env-paths";
import { z } from "zod";
import type { Entry, NoteStore } from "./note-store.ts";

const entrySchema = z.object({
  schemaVersion: z.literal(1),
  note: z.string().optional(),
  annotations: z.array(
    z.object({ side: z.enum(["old", "new"]), start: z.int(), end: z.int(), text: z.string() }),
  ),
});

/** Where notes are kept when no file is named for them. */
export function noteCacheFolder(): string {
  return join(envPaths("plandiff", { suffix: "" }).cache, "notes");
}

/**
 * Stores notes in the user's cache. Each entry is a file named by its hash, so concurrent reviews
 * need no lock. Above `capacity` files, the least recently used ones are removed.
 */
export function openNoteCache(folder: string = noteCacheFolder(), capacity = 10_000): NoteStore {
  const pathOf = (hash: string): string => join(folder, `${hash}.json`);
  let loaded = new Map<string, Entry | undefined>();
  let failure: string | undefined;
  return {
    async load(keys) {
      const next = new Map<string, Entry | undefined>();
      for (const { hash } of keys) {
        next.set(hash, loaded.has(hash) ? loaded.get(hash) : await readEntry(pathOf(hash)));
      }
      loaded = next;
    },
    find: ({ hash }) => loaded.get(hash),
    async save(entries) {
      try {
        for (const [{ hash }, entry] of entries) {
          const json = `${JSON.stringify({ schemaVersion: 1, ...entry })}\n`;
          await writeAtomically(pathOf(hash), json, { isPrivate: true });
        }
        await prune(folder, capacity);
        failure = undefined;
      } catch (error) {
        failure = `cannot keep the notes in the cache: ${errorReason(error)}`;
      }
    },
    error: () => failure,
  };
}

/** A missing or damaged entry, or one from another version, counts as a cache miss. */
async function readEntry(path: string): Promise<Entry | undefined> {
  try {
    const { note, annotations } = entrySchema.parse(JSON.parse(await readFile(path, "utf8")));
    await utimes(path, new Date(), new Date()).catch(() => {});
    return { note, annotations };
  } catch {
    return undefined;
  }
}

async function prune(folder: string, capacity: number): Promise<void> {
  const paths = (await readdir(folder)).map((name) => join(folder, name));
  if (paths.length <= capacity) return;
  const files = await Promise.all(
    paths.map(async (path) => ({
      path,
      used: (await stat(path).catch(() => undefined))?.mtimeMs ?? 0,
    })),
  );
  // Remove a few extra files, so that the next save need not look at every file again.
  const old = files.sort((a, b) => b.used - a.used).slice(Math.ceil(capacity * 0.9));
  for (const { path } of old) await rm(path, { force: true });
}

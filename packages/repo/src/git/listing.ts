import { type Entry, foldersOf, linkMode, type ReadEntry, submoduleMode } from "@plandiff/core";
import type { Blobs } from "./blobs.ts";

/** Git's mode and object id of a file, a link or a submodule. */
export interface Item {
  mode: string;
  id: string;
}

/** Each file, link and submodule by its path. */
export type Listing = ReadonlyMap<string, Item>;

/** Parses records of `ls-tree -z` (mode, type, id) or `ls-files -z --stage` (mode, id, stage). */
export function parseListing(records: string[]): Map<string, Item> {
  const entries = records.map((record) => {
    const [, mode = "", id = "", path = ""] =
      /^(\d+) (?:blob |commit )?(\w+)(?: \d)?\t(.*)$/s.exec(record) ?? [];
    return [path, { mode, id }] as const;
  });
  return new Map(entries);
}

/** Reads the files of a listing. */
export function readListing(blobs: Blobs, listing: Listing): ReadEntry {
  const folders = foldersOf(listing.keys());
  return async (path) => {
    const item = listing.get(path);
    return item ? readItem(blobs, item, path) : { type: folders.has(path) ? "folder" : "missing" };
  };
}

/** Reads one item. `path` is only for messages. */
export async function readItem(blobs: Blobs, { mode, id }: Item, path: string): Promise<Entry> {
  if (mode === submoduleMode) return { type: "submodule" };
  return { type: mode === linkMode ? "link" : "file", bytes: await blobs.read(id, path), mode };
}

/** The paths whose content or mode differs between two listings. A rename gives both its paths. */
export function changedPaths(old: Listing, next: Listing): string[] {
  return [...new Set([...old.keys(), ...next.keys()])]
    .filter((path) => {
      const [before, after] = [old.get(path), next.get(path)];
      return before?.id !== after?.id || before?.mode !== after?.mode;
    })
    .sort();
}

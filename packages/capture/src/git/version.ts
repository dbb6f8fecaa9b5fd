import type { ReadEntry } from "@plandiff/core";
import { openBlobs } from "./blobs.ts";
import { type GitPlace, records, runGit } from "./run-git.ts";

/** Each file, link and submodule by its path, with git's mode and object id. */
export type Listing = ReadonlyMap<string, { mode: string; id: string }>;

/** The files of a commit or of the working tree, as git stores them. */
export interface Version {
  listing: Listing;
  read: ReadEntry;
  /** Ends its git process. */
  close(): Promise<void>;
}

/** The mode of a submodule. */
export const submoduleMode = "160000";

/** Opens a commit, given by its id, with two git processes however many files are read. */
export async function openCommit(place: GitPlace, commit: string): Promise<Version> {
  const listing = records(await runGit(place, ["ls-tree", "-r", "-z", commit])).map((record) => {
    const tab = record.indexOf("\t");
    const [mode = "", , id = ""] = record.slice(0, tab).split(" ");
    return [record.slice(tab + 1), { mode, id }] as const;
  });
  return openListing(place, new Map(listing));
}

/** Opens the files of a listing, whose objects git finds at `place`. */
export function openListing(place: GitPlace, listing: Listing): Version {
  const folders = new Set<string>();
  for (const path of listing.keys()) {
    for (const { index } of path.matchAll(/\//g)) folders.add(path.slice(0, index));
  }
  const blobs = openBlobs(place);
  const read: ReadEntry = async (path) => {
    const item = listing.get(path);
    if (!item) return { type: folders.has(path) ? "folder" : "missing" };
    if (item.mode === submoduleMode) return { type: "submodule" };
    const bytes = await blobs.read(item.id, path);
    return { type: item.mode === "120000" ? "link" : "file", bytes, mode: item.mode };
  };
  return { listing, read, close: blobs.close };
}

/** The paths whose content or mode differs between two versions. A rename gives both its ends. */
export function changedPaths({ listing: old }: Version, { listing: next }: Version): string[] {
  return [...new Set([...old.keys(), ...next.keys()])]
    .filter((path) => {
      const [before, after] = [old.get(path), next.get(path)];
      return before?.id !== after?.id || before?.mode !== after?.mode;
    })
    .sort();
}

import type { ReadEntry } from "@plandiff/core";
import { openBlobs } from "./blobs.ts";
import { type GitOptions, runGit, splitRecords } from "./run-git.ts";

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

/** Opens a commit, given by its id. It takes two git processes, however many files are read. */
export async function openCommit(git: GitOptions, commit: string): Promise<Version> {
  const output = await runGit(git, ["ls-tree", "-r", "-z", commit]);
  return openListing(git, parseListing(splitRecords(output)));
}

/** Parses records of `ls-tree -z` (mode, type, id) or `ls-files -z --stage` (mode, id, stage). */
export function parseListing(records: string[]): Map<string, { mode: string; id: string }> {
  const entries = records.map((record) => {
    const [, mode = "", id = "", path = ""] =
      /^(\d+) (?:blob |commit )?(\w+)(?: \d)?\t(.*)$/s.exec(record) ?? [];
    return [path, { mode, id }] as const;
  });
  return new Map(entries);
}

/** Opens the files of a listing, whose objects must be in the given repository. */
export function openListing(git: GitOptions, listing: Listing): Version {
  const folders = new Set<string>();
  for (const path of listing.keys()) {
    for (const { index } of path.matchAll(/\//g)) folders.add(path.slice(0, index));
  }
  const blobs = openBlobs(git);
  const read: ReadEntry = async (path) => {
    const item = listing.get(path);
    if (!item) return { type: folders.has(path) ? "folder" : "missing" };
    if (item.mode === submoduleMode) return { type: "submodule" };
    const bytes = await blobs.read(item.id, path);
    return { type: item.mode === "120000" ? "link" : "file", bytes, mode: item.mode };
  };
  return { listing, read, close: blobs.close };
}

/** The paths whose content or mode differs between two versions. A rename gives both its paths. */
export function changedPaths({ listing: old }: Version, { listing: next }: Version): string[] {
  return [...new Set([...old.keys(), ...next.keys()])]
    .filter((path) => {
      const [before, after] = [old.get(path), next.get(path)];
      return before?.id !== after?.id || before?.mode !== after?.mode;
    })
    .sort();
}

import { createTree, type Entry, foldersOf } from "@plandiff/core";
import { changedPaths, type Item } from "./git/listing.ts";
import { mergeFile } from "./git/merge-file.ts";
import type { GitTree } from "./git-repo.ts";

/**
 * What a tree becomes when the changes from `fork` to `theirs` are merged into it, or else the paths
 * that conflict. It follows no rename, so an edit of a file that the other side renamed is a conflict.
 */
export async function mergeTrees(
  fork: GitTree,
  ours: GitTree,
  theirs: GitTree,
): Promise<GitTree | { conflicts: string[] }> {
  const changedByUs = new Set(changedPaths(fork.listing, ours.listing));
  const differing = new Set(changedPaths(ours.listing, theirs.listing));
  const listing = new Map(ours.listing);
  const readers = new Map<string, () => Promise<Entry>>();
  const conflicts: string[] = [];
  for (const path of changedPaths(fork.listing, theirs.listing).filter((each) =>
    differing.has(each),
  )) {
    const item = theirs.listing.get(path);
    if (!changedByUs.has(path)) {
      if (item) listing.set(path, item);
      else listing.delete(path);
      readers.set(path, () => theirs.read(path));
      continue;
    }
    const merged = await mergeEntries(
      await fork.read(path),
      await ours.read(path),
      await theirs.read(path),
    );
    if (merged) {
      listing.set(path, merged.isTheirs && item ? item : ownItem(merged.mode));
      readers.set(path, async () => ({ type: "file", bytes: merged.bytes, mode: merged.mode }));
    } else conflicts.push(path);
  }
  const folders = foldersOf(listing.keys());
  conflicts.push(...[...listing.keys()].filter((path) => folders.has(path)));
  if (conflicts.length > 0) return { conflicts };

  const tree = createTree(async (path) =>
    folders.has(path) ? { type: "folder" } : (readers.get(path)?.() ?? ours.read(path)),
  );
  return { ...tree, listing, renamesSince: ours.renamesSince };
}

/** A merged file is no object of git's, so its id only has to differ from every real one. */
function ownItem(mode: string): Item {
  return { mode, id: "merged" };
}

async function mergeEntries(
  fork: Entry,
  ours: Entry,
  theirs: Entry,
): Promise<{ bytes: Buffer; mode: string; isTheirs: boolean } | undefined> {
  if (fork.type !== "file" || ours.type !== "file" || theirs.type !== "file") return undefined;
  // `git merge-file` refuses a binary file.
  if ([fork, ours, theirs].some(({ bytes }) => bytes.includes(0))) return undefined;
  const bytes = await mergeFile(fork.bytes, ours.bytes, theirs.bytes);
  const mode = (ours.mode === fork.mode ? theirs.mode : ours.mode) ?? "";
  return bytes && { bytes, mode, isTheirs: bytes.equals(theirs.bytes) && mode === theirs.mode };
}

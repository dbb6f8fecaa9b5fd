import { createHash } from "node:crypto";
import { createTree, type Entry, foldersOf } from "@plandiff/core";
import { changedPaths, type Item } from "./git/listing.ts";
import { mergeFile } from "./git/merge-file.ts";
import type { GitRepo, GitTree } from "./git-repo.ts";

/** A tree, or the paths that conflict. */
type Merge = GitTree | { conflicts: string[] };

/**
 * What a tree becomes when a commit is merged into it. `parents` are the commits that the tree builds
 * on. It stays as it is if they have that commit already, or share no history with it.
 */
export async function mergeCommit(
  git: GitRepo,
  ours: GitTree,
  parents: readonly string[],
  id: string,
): Promise<Merge> {
  const [first, ...others] = await git.mergeBases(id, parents);
  if (first === undefined || first === id) return ours;
  // Branches that have merged each other forked more than once. Git starts from the forks' merge.
  let fork: Merge = await git.commit(first);
  for (const [index, other] of others.entries()) {
    fork = await mergeCommit(git, fork, [first, ...others.slice(0, index)], other);
    if ("conflicts" in fork) return fork;
  }
  const aligned = await followRenames(first, fork, ours, await git.commit(id));
  return "conflicts" in aligned ? aligned : mergeTrees(...aligned);
}

/** The three trees, where a file that one side has renamed has its new path in all. */
async function followRenames(
  forkId: string,
  ...trees: [fork: GitTree, ours: GitTree, theirs: GitTree]
): Promise<typeof trees | { conflicts: string[] }> {
  const [fork, ours, theirs] = trees;
  const renames = new Map<string, string>();
  for (const [side, other] of [
    [ours, theirs],
    [theirs, ours],
  ] as const) {
    const touched = new Set(changedPaths(fork.listing, other.listing));
    for (const [from, to] of await side.renamesSince(forkId)) {
      if (!touched.has(from) || fork.listing.has(to)) continue;
      // Git takes no empty file for another when it merges.
      const entry = await fork.read(from);
      if (!("bytes" in entry) || entry.bytes.length === 0) continue;
      if (other.listing.has(from) === other.listing.has(to)) return { conflicts: [from] };
      renames.set(from, to);
    }
  }
  return Promise.all([
    withRenames(fork, renames),
    withRenames(ours, renames),
    withRenames(theirs, renames),
  ]);
}

async function withRenames(tree: GitTree, renames: ReadonlyMap<string, string>): Promise<GitTree> {
  const listing = new Map(
    [...tree.listing].map(([path, item]) => [renames.get(path) ?? path, item]),
  );
  const edits: [string, Entry][] = [];
  for (const [from, to] of renames) {
    if (tree.listing.has(from))
      edits.push([from, { type: "missing" }], [to, await tree.read(from)]);
  }
  return { ...tree, ...tree.with(edits), listing };
}

async function mergeTrees(fork: GitTree, ours: GitTree, theirs: GitTree): Promise<Merge> {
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
      listing.set(path, merged.isTheirs && item ? item : ownItem(merged));
      readers.set(path, async () => ({ type: "file", bytes: merged.bytes, mode: merged.mode }));
    } else conflicts.push(path);
  }
  const folders = foldersOf(listing.keys());
  conflicts.push(...[...listing.keys()].filter((path) => folders.has(path)));
  if (conflicts.length > 0) return { conflicts };

  const tree = createTree(async (path) =>
    folders.has(path) ? { type: "folder" } : (readers.get(path)?.() ?? ours.read(path)),
  );
  // Beside a later commit, a side seems to undo the renames that it only lacks.
  const renamesSince: GitTree["renamesSince"] = async (commit) =>
    new Map(
      [...(await theirs.renamesSince(commit)), ...(await ours.renamesSince(commit))].filter(
        ([from, to]) => !listing.has(from) && listing.has(to),
      ),
    );
  return { ...tree, listing, renamesSince };
}

/** A merged file is no object of git's, so its id only has to differ from that of any other content. */
function ownItem({ mode, bytes }: { mode: string; bytes: Buffer }): Item {
  return { mode, id: createHash("sha256").update(bytes).digest("base64") };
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

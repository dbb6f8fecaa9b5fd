import { posix, relative, sep } from "node:path";
import { createTree, type Tree } from "@plandiff/core";
import { openBlobs } from "./git/blobs.ts";
import { type History, readLog, travel } from "./git/history.ts";
import { type Listing, parseListing, readListing } from "./git/listing.ts";
import { findRenames } from "./git/renames.ts";
import { findCommit, openRepository, requireWorktree, resolveCommit } from "./git/repository.ts";
import { type GitOptions, queryGit, runGit, splitRecords } from "./git/run-git.ts";
import { stageWorktree } from "./git/worktree.ts";
import { openCheckout } from "./open-checkout.ts";

/** A commit or the working tree, as git stores it. */
export interface GitTree extends Tree {
  /** All of the repository. The path of a file outside the root begins with `../`. */
  listing: Listing;
  /** The new path of each file that was renamed since a commit, given by its id. */
  renamesSince(commit: string): Promise<ReadonlyMap<string, string>>;
}

/** A git repository. Every path starts at `root`, which may be below its top. */
export interface GitRepo {
  root: string;
  /** The way from the top to the root. */
  prefix: string;
  /** The id of the commit that a ref names. Rejects if it names none. */
  resolve(ref: string): Promise<string>;
  /** The id of the commit that a ref names, if this clone has it. */
  find(ref: string): Promise<string | undefined>;
  /** The newest commit that two commits share, if they share any. */
  mergeBase(a: string, b: string): Promise<string | undefined>;
  /** Each newest commit that one commit shares with the merge of some others. */
  mergeBases(id: string, others: readonly string[]): Promise<string[]>;
  /** Whether a branch, here or of a remote, has a commit. */
  isOnBranch(id: string): Promise<boolean>;
  /** The commit that last changed a path, on whichever branch was merged into `newest`. */
  lastChange(newest: string, path: string): Promise<string | undefined>;
  commit(id: string): Promise<GitTree>;
  /**
   * The working tree. Files that match `skip` are not read. A file that git ignores is not listed,
   * but can be read, since a plan may name it, unless it is in `tracked`.
   */
  worktree(options?: { skip?(path: string): boolean; tracked?: Listing }): Promise<GitTree>;
  /** The history of some paths, back from a commit. */
  history(newest: string, paths: Iterable<string>): Promise<History>;
}

/** Opens the repository around a folder. `own` is given all that has to be closed later. */
export async function openGitRepo(folder: string, own: Own): Promise<GitRepo> {
  const found = await openRepository(folder);
  const top = { ...found, folder: found.root ?? found.folder };
  const prefix = relative(top.folder, found.folder).replaceAll(sep, "/");
  const fromTop = (path: string): string => (prefix ? posix.join(prefix, path) : path);
  const fromRoot = (path: string): string =>
    prefix ? posix.relative(`/${prefix}`, `/${path}`) : path;
  const inRoot = <Value>(byPath: ReadonlyMap<string, Value>): Map<string, Value> =>
    new Map([...byPath].map(([path, value]) => [fromRoot(path), value]));
  const renames = async (git: GitOptions, command: string[]): Promise<Map<string, string>> =>
    new Map([...(await findRenames(git, command))].map(([a, b]) => [fromRoot(a), fromRoot(b)]));
  const blobs = own(openBlobs(top));

  const openCommit = async (id: string): Promise<GitTree> => {
    const records = splitRecords(await runGit(top, ["ls-tree", "-r", "-z", id]));
    const listing = inRoot(parseListing(records));
    const renamesSince = (commit: string) => renames(top, ["diff-tree", "-r", commit, id]);
    return {
      ...createTree(readListing(blobs, listing)),
      listing,
      renamesSince: memoize(renamesSince),
    };
  };
  const commit = memoize(openCommit);

  return {
    root: found.folder,
    prefix,
    resolve: (ref) => resolveCommit(found, ref),
    find: (ref) => findCommit(found, ref),
    mergeBase: (a, b) => queryGit(top, ["merge-base", a, b]),
    mergeBases: async (id, others) =>
      (await queryGit(top, ["merge-base", "--all", id, ...others]))?.split("\n") ?? [],
    isOnBranch: async (id) =>
      !!(await queryGit(top, [
        "for-each-ref",
        "--count=1",
        "--contains",
        id,
        "refs/heads",
        "refs/remotes",
      ])),
    lastChange: async (newest, path) =>
      (await queryGit(top, ["rev-list", "-1", newest, "--", `:(literal)${fromTop(path)}`])) ||
      undefined,
    commit,

    async worktree({ skip, tracked } = {}) {
      requireWorktree(found);
      const staged = own(await stageWorktree(top, (path) => skip?.(fromRoot(path)) ?? false));
      const listing = inRoot(staged.listing);
      const readStaged = readListing(own(openBlobs(staged.git)), listing);
      let onDisk: Promise<Tree> | undefined;
      const tree = createTree(async (path) => {
        const entry = await readStaged(path);
        if (entry.type !== "missing" || tracked?.has(path)) return entry;
        onDisk ??= openCheckout(top.folder).then((checkout) => createTree(own(checkout).read));
        return (await onDisk).read(fromTop(path));
      });
      const renamesSince = (id: string) => renames(staged.git, ["diff-index", "--cached", id]);
      return { ...tree, listing, renamesSince: memoize(renamesSince) };
    },

    async history(newest, paths) {
      // Git refuses a path that leaves the repository, and no line can hold a line break.
      const inside = [...new Set(paths)]
        .map(fromTop)
        .filter((path) => !/^(?:\.\.(?:\/|$)|\/|$)|[\0\r\n]/.test(path));
      const [tree, { ids, log }] = await Promise.all([
        commit(newest),
        readLog(top, newest, inside),
      ]);
      return { ids, ...travel(blobs, tree, inRoot(log)), isCutShort: found.isShallow };
    },
  };
}

/** Takes charge of closing something, and returns it. */
export type Own = <Opened extends { close(): Promise<void> }>(opened: Opened) => Opened;

function memoize<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

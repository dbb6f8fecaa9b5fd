import { reviewFileOf, submoduleMode } from "@plandiff/core";
import { changedPaths, type GitRepo, type GitTree, mergeCommit, RepoError } from "@plandiff/repo";
import { namesIn } from "../origin/names-in.ts";
import { matchesExclusions } from "./exclusions.ts";

/**
 * The code before and after a change. Paths start at the repository's `root`, as a plan's do. They
 * cover the whole repository all the same, so that of a file outside `root` begins with `../`.
 */
export interface Versions {
  git: GitRepo;
  /** The base as the user named it, and its id. */
  baseName: string;
  baseId: string;
  base: GitTree;
  current: GitTree;
  /** The path of each file that either has, in order. */
  paths: string[];
  /** The paths that differ between the two. */
  changed: string[];
  /** Whether `--exclude` matches a path. */
  isExcluded(path: string): boolean;
  /** Whether a path is a plan's own file, which may change unless a diff is about it. */
  isExempt(path: string): boolean;
}

/** Which versions to open. */
export interface VersionOptions {
  since: string;
  /** A commit to take in place of the working tree. */
  ref?: string;
  exclude?: readonly string[];
  /** The plans' own files, from the working directory. */
  planFiles?: readonly string[];
  /** The paths that the plans name. Of the excluded files, only these are read, if they are given. */
  planned?: readonly string[];
}

/** Opens the base and the current code, as git stores them. */
export async function openVersions(git: GitRepo, options: VersionOptions): Promise<Versions> {
  const { since, ref, planFiles = [] } = options;
  const matches = matchesExclusions(options.exclude ?? [], git.prefix);
  const planned = options.planned && new Set(options.planned);
  const skip = (path: string): boolean => matches(path) && planned?.has(path) === false;
  const baseId = await git.resolve(since);
  const base = await git.commit(baseId);
  const own = await (ref === undefined
    ? git.worktree({ skip, tracked: base.listing })
    : git.commit(await git.resolve(ref)));
  const parents = await parentsOf(git, ref);
  // No merge will bring back a commit that was amended or reset away, and that only its id still names.
  const isDropped = baseId.startsWith(since) && !(await git.isOnBranch(baseId));
  // Where the base has moved on, the change is what merging it would bring, as in a pull request.
  const current =
    isDropped || parents.length === 0 ? own : await mergeCommit(git, own, parents, baseId);
  if ("conflicts" in current) {
    throw new RepoError(
      `${since} has moved on, and conflicts with your changes in ${current.conflicts[0]}. Merge ${since} first.`,
    );
  }

  const paths = [...new Set([...base.listing.keys(), ...current.listing.keys()])].sort();
  if (paths.every((path) => path.startsWith("../"))) {
    throw new RepoError(`--since has nothing to compare: git sees no file in ${git.root}`);
  }
  const exempt = new Set(
    planFiles
      .flatMap((file) => namesIn(git.root, file))
      .flatMap((path) => [path, reviewFileOf(path)]),
  );
  // These files are read from the disk, so what only the base has in them would go unseen.
  const stale = changedPaths(own.listing, current.listing).find((path) => exempt.has(path));
  if (stale !== undefined && ref === undefined) {
    throw new RepoError(`${since} has moved on, and has changed ${stale}. Merge ${since} first.`);
  }
  // A submodule counts as a folder, as in `vendor/`.
  const isSubmodule = (path: string): boolean =>
    [base, current].some(({ listing }) => listing.get(path)?.mode === submoduleMode);
  return {
    ...{ git, baseName: since, baseId, base, current, paths },
    changed: changedPaths(base.listing, current.listing),
    isExcluded: (path) => matches(isSubmodule(path) ? `${path}/` : path),
    isExempt: (path) => exempt.has(path),
  };
}

/** The commits that the work builds on. A merge that is not yet committed has two. */
async function parentsOf(git: GitRepo, ref: string | undefined): Promise<string[]> {
  const names = ref === undefined ? ["HEAD", "MERGE_HEAD"] : [ref];
  return (await Promise.all(names.map(git.find))).filter((id) => id !== undefined);
}

import { realpathSync } from "node:fs";
import { basename, dirname, join, posix, relative, resolve, sep } from "node:path";
import {
  CaptureError,
  changedPaths,
  type History,
  openCheckout,
  openCommit,
  openHistory,
  openRepository,
  openWorktree,
  resolveCommit,
  type Version,
} from "@plandiff/capture";
import { type ReadEntry, reviewFileOf } from "@plandiff/core";
import { searchLimits } from "../rebase/find-base.ts";
import { createExclusions } from "./exclusions.ts";
import { type CodeOptions, folderOf } from "./open-code.ts";
import { guardReader } from "./tree.ts";

/**
 * The code before and after a change. Paths start at `root`, as a plan's do. They cover the whole
 * repository all the same, so that of a file outside `root` begins with `../`.
 */
export interface Versions {
  root: string;
  /** The base as the user named it. */
  baseName: string;
  base: ReadEntry;
  current: ReadEntry;
  /** The base and the commits before it. They are read at the first call. */
  baseHistory(): Promise<History>;
  /** The path of each file that either has, in order. */
  paths: string[];
  /** The paths that differ between the two. */
  changed: string[];
  /** Whether `--exclude` matches a path. */
  isExcluded(path: string): boolean;
  /** Whether a path is a plan or its review file, which may change unless a diff is about it. */
  isExempt(path: string): boolean;
}

/** Which versions to open. */
export interface VersionOptions extends CodeOptions {
  since: string;
  exclude?: readonly string[];
  /** The plans' own files, from the working directory. */
  planFiles: readonly string[];
  /** The paths that the plans name. Of the excluded files, only these are read, if they are given. */
  planned?: readonly string[];
}

/** Gives `use` the base and the current code, as git stores them, and closes them again. */
export async function withVersions<Result>(
  options: VersionOptions,
  use: (versions: Versions) => Promise<Result>,
): Promise<Result> {
  const found = await openRepository(folderOf(options));
  const root = found.folder;
  const repository = { ...found, folder: found.root ?? root };
  const prefix = relative(repository.folder, root).replaceAll(sep, "/");
  const fromTop = (path: string): string => (prefix ? posix.join(prefix, path) : path);
  const fromRoot = (path: string): string =>
    prefix ? posix.relative(`/${prefix}`, `/${path}`) : path;

  const exclusions = createExclusions(options.exclude ?? [], prefix);
  const exempt = new Set(
    options.planFiles
      .flatMap((file) => namesIn(root, file))
      .flatMap((path) => [path, reviewFileOf(path)]),
  );
  const planned = options.planned && new Set(options.planned);
  const needsNoReading = (path: string): boolean =>
    exclusions.has(path) && planned?.has(path) === false;

  const opened: Pick<Version, "close">[] = [];
  const open = async (ref: string | undefined): Promise<Version> => {
    const version = await (ref === undefined
      ? openWorktree(repository, (path) => needsNoReading(fromRoot(path)))
      : openCommit(repository, await resolveCommit(repository, ref)));
    opened.push(version);
    return version;
  };
  try {
    const [base, current] = [await open(options.since), await open(options.ref)];
    const isInRoot = (path: string): boolean => prefix === "" || path.startsWith(`${prefix}/`);
    const paths = [...new Set([...base.listing.keys(), ...current.listing.keys()])];
    if (!paths.some(isInRoot)) {
      throw new CaptureError(`--since has nothing to compare: git sees no file in ${root}`);
    }
    const checkout = options.ref === undefined && (await openCheckout(repository.folder));
    if (checkout) opened.push(checkout);
    const readFolder = checkout && guardReader(checkout.read);
    // A plan may create a file that git ignores, and that is only in the folder.
    const readCurrent: ReadEntry = async (path) => {
      const entry = await current.read(path);
      const isUnknown = entry.type === "missing" && !base.listing.has(path);
      return isUnknown && readFolder ? readFolder(path) : entry;
    };
    const inRoot = (read: ReadEntry): ReadEntry => {
      const guarded = guardReader(read);
      return async (path) => exclusions.note(path, await guarded(fromTop(path)));
    };
    let history: Promise<History> | undefined;
    const openBaseHistory = async (): Promise<History> => {
      const newest = await resolveCommit(found, options.since);
      const commits = await openHistory(found, newest, searchLimits.commits);
      opened.push(commits);
      return commits;
    };
    return await use({
      root,
      baseName: options.since,
      base: inRoot(base.read),
      current: inRoot(readCurrent),
      baseHistory: () => (history ??= openBaseHistory()),
      paths: paths.map(fromRoot).sort(),
      changed: changedPaths(base, current).map(fromRoot),
      isExcluded: exclusions.has,
      isExempt: (path) => exempt.has(path),
    });
  } finally {
    await Promise.all(opened.map((version) => version.close()));
  }
}

/** A plan's path from the root, and that of the file it leads to if it is a link. */
function namesIn(root: string, plan: string): string[] {
  try {
    const own = join(realpathSync.native(dirname(resolve(plan))), basename(plan));
    const paths = [own, realpathSync.native(plan)];
    return paths.map((path) => relative(root, path).replaceAll(sep, "/"));
  } catch {
    // A pipe, as from `<(…)`, has no real path.
    return [];
  }
}

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Snapshot, SnapshotFile } from "@plandiff/core";
import {
  describeRepository,
  type GitOptions,
  openAtRoot,
  openInScratch,
  queryGit,
  RepoError,
  type Repository,
  runGit,
} from "@plandiff/repo";
import { readDiff } from "../git/read-diff.ts";
import { pathsBelow } from "../paths.ts";
import { openRemoteCache } from "../remote/remote-change.ts";
import { describeFiles } from "../snapshot-files.ts";
import { type Carried, carry } from "./carry.ts";
import { idFrom, pathsIn, rebuildTree } from "./trees.ts";

/** A change as it once was. */
export interface EarlierChange {
  /** The commit that the patch starts from, if there was one. */
  base: string | null;
  patch: string;
}

/** How the tree that a change gives differs from the one that it gave. */
export interface ChangeSince {
  files: SnapshotFile[];
  /** The files that may differ, but whose whole text is not to be had. */
  uncompared: string[];
  /** The files in which what the new base brought cannot be told from the change's own edits. */
  conflicts: string[];
  /** The commit that the earlier change was carried onto. What led there is left out. */
  newBase?: string;
}

/** Where a remote's commits are kept, and the files that are no part of the change. */
export interface SinceOptions {
  cacheDir?: string;
  omit?: readonly string[];
}

/** Rebuilds both trees in a scratch repository and compares them. Rejects with a `RepoError`. */
export async function changeSince(
  earlier: EarlierChange,
  snapshot: Snapshot,
  { cacheDir, omit = [] }: SinceOptions = {},
): Promise<ChangeSince> {
  const { target, repository } = snapshot;
  const paths = omit.map((path) => resolve(path));
  const omitted = repository ? pathsBelow(repository.root, paths) : [];
  const compareIn = async (objects: Repository): Promise<ChangeSince> => {
    const { since, close } = await openInScratch(objects, async ({ isolated }) => ({
      since: await compareTrees(isolated, earlier, snapshot, omitted),
      close: async () => {},
    }));
    await close();
    return since;
  };
  if (repository && "remote" in target)
    return compareIn(await openRemoteCache(repository.root, target.remote, cacheDir));
  if (repository) return compareIn(await openAtRoot(repository.root));
  const folder = await mkdtemp(join(tmpdir(), "plandiff-"));
  try {
    await runGit({ folder }, ["init", "--bare", "--template="]);
    return await compareIn(await describeRepository({ folder, env: { GIT_DIR: folder } }));
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function compareTrees(
  git: GitOptions,
  earlier: EarlierChange,
  { target, repository, files }: Snapshot,
  omit: readonly string[],
): Promise<ChangeSince> {
  const patch = files.map((file) => file.patch).join("");
  if (target.kind === "folders") {
    const baseline = resolve(target.baseline);
    const paths = Buffer.from(pathsIn(earlier.patch + patch).join("\0"));
    const inBaseline = { folder: baseline, env: { ...git.env, GIT_WORK_TREE: baseline } };
    await runGit(inBaseline, ["update-index", "--add", "--remove", "-z", "--stdin"], paths);
  }
  const start = await idFrom(git, ["write-tree"]);
  const [from, to] = [earlier.base, repository?.base ?? null];
  if (from !== null && !(await hasCommit(git, from))) {
    const cause = `the commit that the reviewed change started from, ${from.slice(0, 7)}, is not here`;
    throw new RepoError(cause, "no-base");
  }
  const was = await rebuildTree(git, from ?? start, earlier.patch);
  const now = await rebuildTree(git, to ?? start, patch);

  const reviewed = { base: from ?? start, tree: was.tree };
  const carryOnto = (commit: string | null): Promise<Carried> =>
    carry(git, reviewed, commit ?? start);
  const onto =
    target.kind === "worktree" && to !== null && to !== from
      ? await beforeLanding(git, { from, to, paths: pathsIn(earlier.patch) }, carryOnto)
      : to;
  const { tree, conflicts } = onto === from ? { ...was, conflicts: [] } : await carryOnto(onto);

  const misfits = [
    ...was.misfits.filter((diff) => !now.misfits.includes(diff)),
    ...now.misfits.filter((diff) => !was.misfits.includes(diff)),
  ];
  const uncompared = [...new Set(misfits.flatMap(pathsIn))];
  const diff = await readDiff(git, { base: tree, head: now.tree, omit: [...omit, ...uncompared] });
  await diff.close();
  const changed = describeFiles(diff.patch);
  return {
    files: changed,
    uncompared,
    conflicts: conflicts.filter((path) => changed.some((file) => file.path === path)),
    newBase: (onto !== from && onto) || undefined,
  };
}

async function hasCommit(git: GitOptions, id: string): Promise<boolean> {
  if (!/^[\da-f]+$/.test(id)) return false;
  return Boolean(await queryGit(git, ["rev-parse", "--verify", "--quiet", `${id}^{commit}`]));
}

/**
 * Uncommitted work is based on `HEAD`, which also moves when that work is committed. From the first
 * commit that has some of it, the commits are the author's own, so the base is the one before.
 */
async function beforeLanding(
  git: GitOptions,
  { from, to, paths }: { from: string | null; to: string; paths: readonly string[] },
  carryOnto: (commit: string) => Promise<Carried>,
): Promise<string | null> {
  const range = [to, ...(from ? [`^${from}`] : []), "--", ...paths.map((p) => `:(literal)${p}`)];
  const input = Buffer.from(`${range.join("\n")}\n`);
  const commits = await idFrom(git, ["rev-list", "--first-parent", "--reverse", "--stdin"], input);
  for (const commit of commits.split("\n").filter(Boolean)) {
    const { hasLanded, conflicts } = await carryOnto(commit);
    if (hasLanded || conflicts.length > 0)
      return (await queryGit(git, ["rev-parse", "--verify", "--quiet", `${commit}^`])) ?? null;
  }
  return to;
}

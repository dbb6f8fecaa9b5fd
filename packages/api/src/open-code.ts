import type { Tree } from "@plandiff/core";
import { allBlocks, type Block, type Plan } from "@plandiff/plan";
import { type Repo, RepoError, withRepo } from "@plandiff/repo";
import { namedPaths } from "@plandiff/verify";

/** Which code to open. */
export interface CodeOptions {
  /** The folder that a plan's paths start from. By default, the nearest that holds `.git`. */
  repo?: string;
  /** A commit to read in place of the working tree. */
  ref?: string;
}

/** Gives `use` the code for some plans, and closes it. Rejects for what cannot be read. */
export function withCode<Result>(
  plans: readonly Plan[],
  options: CodeOptions,
  use: (tree: Tree, repo: Repo) => Promise<Result>,
): Promise<Result> {
  return withRepo(options, async (repo) => {
    if (options.ref === undefined)
      return use(await repo.checkout(pathsWithStoredEndings(plans)), repo);
    const git = await repo.git();
    return use(await git.commit(await git.resolve(options.ref)), repo);
  });
}

/** The paths of a commit's files. A plain folder, or one with no commit, has none. */
export async function committedFiles(repo: Repo, ref = "HEAD"): Promise<string[]> {
  const git = await repo.git().catch((error: unknown) => {
    if (!(error instanceof RepoError)) throw error;
  });
  const id = git && (await git.find(ref));
  const paths = git && id ? [...(await git.commit(id)).listing.keys()] : [];
  return paths.filter((path) => !path.startsWith("../"));
}

/** The files to read with the line endings that git stores, in place of those on the disk. */
export function pathsWithStoredEndings(plans: readonly Plan[]): Set<string> {
  return new Set(namedPaths(plans.flatMap(allBlocks).filter(mixesLineEndings)));
}

/**
 * Most diffs fit a file with either line ending. One that shows both is about the endings that git
 * stores, which those on the disk need not be.
 */
function mixesLineEndings(block: Block): boolean {
  if (block.type !== "diff") return false;
  const ended = block.diff.hunks.flatMap(({ lines }) => lines.filter((line) => !line.noNewline));
  return ended.some(({ cr }) => cr) && ended.some(({ cr }) => !cr);
}

/** A plan, and the file that it was read from, if any. */
export interface PlanFile {
  path?: string;
  plan: Plan;
}

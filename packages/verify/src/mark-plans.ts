import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  CaptureError,
  changedPaths,
  openCommit,
  openRepository,
  openWorktree,
  resolveCommit,
} from "@plandiff/capture";
import type { BlockMark, PlanVerification, Problem } from "@plandiff/core";
import { UsageError } from "@plandiff/system";
import { type CodeOptions, folderOf } from "./code/open-code.ts";
import { namedPaths } from "./code/targets.ts";
import type { BlockResult } from "./compare-plan.ts";
import { type PlanFile, verifyPlans } from "./verify-plans.ts";

/** What `build --verify` shows of a plan, and the problems that `verify` finds in it. */
export interface MarkedPlan {
  verification: PlanVerification;
  problems: Problem[];
}

/** Compares plans with the code as `verify` does, and says which commit that code is. */
export async function markPlans(
  files: readonly PlanFile[],
  { repo, ref }: CodeOptions,
): Promise<(MarkedPlan | UsageError)[]> {
  const folder = folderOf({ repo });
  const commit = await findCommit(folder, ref);
  const { plans } = await verifyPlans(files, { repo, ref: ref === undefined ? ref : commit });
  const paths = plans.map((found) => (found instanceof UsageError ? [] : pathsOf(found.results)));
  const uncommitted =
    ref === undefined && commit !== undefined
      ? await findUncommitted(folder, commit, new Set(paths.flat()))
      : new Set<string>();
  return plans.map((found, index) => {
    if (found instanceof UsageError) return found;
    const own = (paths[index] ?? []).filter((path) => uncommitted.has(path));
    const verification = { commit, uncommitted: own, results: found.results.map(toMark) };
    return { verification, problems: found.problems };
  });
}

/** Without a `ref`, a folder outside git or a repository with no commit yet is no error. */
async function findCommit(folder: string, ref: string | undefined): Promise<string | undefined> {
  try {
    return await resolveCommit(await openRepository(folder), ref ?? "HEAD");
  } catch (error) {
    if (ref === undefined && error instanceof CaptureError) return undefined;
    throw error;
  }
}

/** Those of some paths that are not on the disk what they are in a commit. */
async function findUncommitted(
  folder: string,
  commit: string,
  paths: ReadonlySet<string>,
): Promise<Set<string>> {
  const repository = await openRepository(folder);
  const committed = await openCommit(repository, commit);
  try {
    const worktree = await openWorktree(repository, (path) => !paths.has(path));
    await worktree.close();
    const ignored = [...paths].filter(
      (path) => !worktree.listing.has(path) && existsSync(join(folder, path)),
    );
    return new Set([...changedPaths(committed, worktree), ...ignored]);
  } finally {
    await committed.close();
  }
}

/** The paths that blocks name, both as they are written and with their links resolved. */
function pathsOf(results: readonly BlockResult[]): string[] {
  const all = results.flatMap(({ block, paths }) => [
    ...namedPaths([block]),
    ...Object.values(paths),
  ]);
  return [...new Set(all)];
}

function toMark(result: BlockResult): BlockMark {
  const { line, type } = result.block;
  const guessed = "guessed" in result && result.guessed;
  return { line, type, state: result.state, ...(guessed && { guessed }) };
}

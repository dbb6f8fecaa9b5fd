import { existsSync } from "node:fs";
import { join } from "node:path";
import type { BlockMark, PlanVerification, Problem } from "@plandiff/core";
import { isPattern, type Plan } from "@plandiff/plan";
import { changedPaths, type Repo, RepoError, withRepo } from "@plandiff/repo";
import { UsageError } from "@plandiff/system";
import type { BlockResult, Outcome } from "@plandiff/verify";
import { namedPaths, withEncodings } from "@plandiff/verify";
import { shownStates } from "./api.ts";
import type { CodeOptions, PlanFile } from "./open-code.ts";
import { verifyPlans } from "./verify-plans.ts";

/** What `build --verify` shows of a plan, and the problems that `verify` finds in it. */
export interface MarkedPlan {
  plan: Plan;
  verification: PlanVerification;
  problems: Problem[];
}

/** Compares plans with the code as `verify` does, and says which commit that code is. */
export async function markPlans(
  files: readonly PlanFile[],
  { repo, ref }: CodeOptions,
): Promise<(MarkedPlan | UsageError)[]> {
  const commit = await withRepo({ repo }, (code) => commitOf(code, ref));
  const { plans } = await verifyPlans(files, { repo, ref: ref === undefined ? ref : commit });
  const paths = plans.map((found) => (found instanceof UsageError ? [] : pathsIn(found)));
  const uncommitted =
    ref === undefined && commit !== undefined
      ? await withRepo({ repo }, (code) => findUncommitted(code, commit, new Set(paths.flat())))
      : new Set<string>();
  return plans.map((found, index) => {
    if (found instanceof UsageError) return found;
    const own = (paths[index] ?? []).filter((path) => uncommitted.has(path));
    const entries = shownStates({ results: [], entries: found.entries });
    const results = [
      ...found.results.map(toMark),
      ...entries.map(({ line, type, state }) => ({ line, type, state })),
    ];
    const verification = { commit, uncommitted: own, results };
    return { plan: withEncodings(found), verification, problems: found.problems };
  });
}

/** Without a `ref`, a folder outside git or a repository with no commit yet is no error. */
async function commitOf(repo: Repo, ref: string | undefined): Promise<string | undefined> {
  try {
    return await (await repo.git()).resolve(ref ?? "HEAD");
  } catch (error) {
    if (ref === undefined && error instanceof RepoError) return undefined;
    throw error;
  }
}

/** Those of some paths that are not on the disk what they are in a commit. */
async function findUncommitted(
  repo: Repo,
  commit: string,
  paths: ReadonlySet<string>,
): Promise<Set<string>> {
  const git = await repo.git();
  const { listing } = await git.worktree({ skip: (path) => !paths.has(path) });
  const ignored = [...paths].filter(
    (path) => !listing.has(path) && existsSync(join(git.root, path)),
  );
  return new Set([...changedPaths((await git.commit(commit)).listing, listing), ...ignored]);
}

/** The paths that entries and blocks name, both as they are written and with their links resolved. */
function pathsIn({ results, entries }: Pick<Outcome, "results" | "entries">): string[] {
  const all = results.flatMap(({ block, paths }) => [
    ...namedPaths([block]),
    ...Object.values(paths),
  ]);
  const promised = entries.flatMap(({ entry }) =>
    entry.letter && !isPattern(entry) ? entry.path : [],
  );
  return [...new Set([...all, ...promised])];
}

function toMark(result: BlockResult): BlockMark {
  const { line, type } = result.block;
  const guessed = "guessed" in result && result.guessed;
  return { line, type, state: result.state, ...(guessed && { guessed }) };
}

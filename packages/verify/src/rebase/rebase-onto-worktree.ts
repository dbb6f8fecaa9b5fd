import {
  CaptureError,
  openCommit,
  openRepository,
  openWorktree,
  resolveCommit,
} from "@plandiff/capture";
import { hasErrors, type ReadEntry } from "@plandiff/core";
import type { Plan } from "@plandiff/plan";
import { folderOf, withCode } from "../code/open-code.ts";
import type { BlockChange } from "../rewrite/rewrite-plan.ts";
import { findPlanBase, searchLimits, withHistory } from "./find-base.ts";
import { type Rebased, rebasePlan } from "./rebase-plan.ts";

/** The flags of `rebase`. */
export interface RebaseOptions {
  repo?: string;
  /** The commit that the plan was written for. By default, the newest at which it was pending. */
  from?: string;
}

/** A rebase and the commit that it started from, or why no such commit is known. */
export type WorktreeRebase = (Rebased & { from?: string }) | { type: "no-base"; reason: string };

/** Carries a plan onto the working tree, which is read as git would store it. */
export async function rebaseOntoWorktree(
  plan: Plan,
  options: RebaseOptions,
): Promise<WorktreeRebase> {
  if (hasErrors(plan.problems)) return { type: "conflict", problems: plan.problems };
  const repository = await openRepository(folderOf(options));
  if (!repository.root) throw new CaptureError(`${repository.folder} has no working tree`);
  const worktree = await openWorktree(repository, () => false);
  const rebase = (onto: ReadEntry, id: string, from: ReadEntry): Promise<WorktreeRebase> =>
    rebasePlan(plan, { from, onto, renames: () => worktree.renamesSince(id) }).then((result) => ({
      ...result,
      from: id,
    }));

  return withCode([plan], options, async (folder) => {
    // A plan may name a file that git ignores, and that is only in the folder.
    const onto: ReadEntry = async (path) => {
      const entry = await worktree.read(path);
      return entry.type === "missing" ? folder(path) : entry;
    };
    if (options.from !== undefined) {
      const id = await resolveCommit(repository, options.from);
      const commit = await openCommit(repository, id);
      return rebase(onto, id, commit.read).finally(commit.close);
    }
    return withHistory(options, async (history): Promise<WorktreeRebase> => {
      const base = await findPlanBase(plan, history);
      const merged = base.type === "found" && (await rebase(onto, base.id, base.read));
      if (merged && merged.type === "rebased") return merged;
      // A plan that was written or rebased on uncommitted work fits no commit, or only an old one.
      const inPlace = await rebasePlan(plan, { from: onto, onto });
      if (merged) return isCurrent(inPlace) ? inPlace : merged;
      const isCertain = inPlace.type === "rebased" && !inPlace.changes.some(isRewritten);
      return isCertain ? inPlace : { type: "no-base", reason: whyNoBase(base.type) };
    });
  }).finally(worktree.close);
}

/** Whether every diff is pending just where its headers say. */
function isCurrent(result: Rebased): boolean {
  if (result.type === "conflict" || result.changes.length > 0) return false;
  return result.comparison.steps.every(({ match }) => match?.side === "old");
}

function isRewritten({ block, kind }: BlockChange): boolean {
  return block.type === "diff" && kind !== "moved";
}

function whyNoBase(type: string): string {
  return type === "shallow"
    ? "it fits no commit of this shallow clone. Run `git fetch --unshallow`, and try again."
    : `it fits none of the commits that were searched (at most ${searchLimits.commits}, back from HEAD). Name the one that it was written for with --from.`;
}

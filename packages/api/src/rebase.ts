import { hasErrors, type Tree } from "@plandiff/core";
import { originOfFile } from "@plandiff/gate";
import { mergeFile, withRepo } from "@plandiff/repo";
import { type BlockChange, type Rebased, rebasePlan } from "@plandiff/rewrite";
import { UsageError } from "@plandiff/system";
import { isPending } from "@plandiff/verify";
import type { PlanFile } from "./open-code.ts";

/** The flags of `rebase`. */
export interface RebaseOptions {
  repo?: string;
  /** The commit that the plan was written for. By default, its origin is searched for. */
  from?: string;
}

/** A rebase and the commit that it started from. There is none for a plan that fits no commit. */
export type WorktreeRebase = (Rebased & { from?: string }) | { type: "no-origin" };

/** Carries a plan onto the working tree, which is read as git would store it. */
export async function rebaseOntoWorktree(
  file: PlanFile,
  options: RebaseOptions,
): Promise<WorktreeRebase> {
  const { plan } = file;
  if (hasErrors(plan.problems)) return { type: "conflict", problems: plan.problems };
  return withRepo(options, async (repo): Promise<WorktreeRebase> => {
    const git = await repo.git();
    const onto = await git.worktree();
    const rebaseFrom = async (from: string, tree: Tree): Promise<WorktreeRebase> => ({
      ...(await rebasePlan(plan, {
        from: tree,
        onto,
        merge: mergeFile,
        renames: () => onto.renamesSince(from),
      })),
      from,
    });
    if (options.from !== undefined) {
      const id = await git.resolve(options.from);
      return rebaseFrom(id, await git.commit(id));
    }

    const origin = await originOfFile(file, git);
    const followed =
      typeof origin === "object" &&
      (await rebaseFrom(origin.commit, await git.commit(origin.commit)));
    if (followed && (followed.type === "rebased" || origin.isCertain)) return followed;
    // A plan that was written or rebased on uncommitted work fits no commit, or only an old one.
    const inPlace = await rebasePlan(plan, { from: onto, onto });
    if (followed) return isCurrent(inPlace) ? inPlace : followed;
    if (inPlace.type === "rebased" && !inPlace.changes.some(isRewritten)) return inPlace;
    if (origin !== "shallow") return { type: "no-origin" };
    throw new UsageError(
      "the plan fits no commit of this shallow clone. Run `git fetch --unshallow`, and try again.",
    );
  });
}

/** Whether every diff is pending just where its headers say. */
function isCurrent(result: Rebased): boolean {
  return result.type === "rebased" && result.changes.length === 0 && isPending(result.outcome);
}

function isRewritten({ block, kind }: BlockChange): boolean {
  return block.type === "diff" && kind !== "moved";
}

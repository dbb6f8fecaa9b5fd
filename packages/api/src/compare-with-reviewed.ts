import type { Tree } from "@plandiff/core";
import {
  compareRevisions,
  compareWithBase,
  diffPaths,
  findOrigin,
  hasSameFences,
  type RevisionDifference,
  rebaseOntoBase,
} from "@plandiff/gate";
import type { Plan } from "@plandiff/plan";
import { type GitRepo, RepoError } from "@plandiff/repo";
import { applyPlan, isPending } from "@plandiff/verify";
import { type CodeOptions, withCode } from "./open-code.ts";

/** A revision that was reviewed, beside the current one. */
export interface ReviewedRevision {
  /** The reviewed plan. It is rebased, if the current one has been. */
  plan: Plan;
  difference: RevisionDifference;
}

/**
 * Compares what a plan does now with what it did when it was reviewed. Both are applied to the code
 * that `options` names, or if the plan is not pending there, to the newest commit where it was.
 */
export function compareWithReviewed(
  reviewed: Plan,
  current: Plan,
  options: CodeOptions,
): Promise<ReviewedRevision> {
  if (hasSameFences(reviewed, current)) {
    return Promise.resolve({
      plan: current,
      difference: { files: [], hasUnappliedChanges: false },
    });
  }
  return withCode([reviewed, current], options, async (code, repo) => {
    const compare = async (plan: Plan, base: Tree): Promise<ReviewedRevision> => ({
      plan,
      difference: await compareRevisions(plan, current, base),
    });
    if ((await fits(current, code)) && (await fits(reviewed, code))) return compare(reviewed, code);

    const inHistory = async (git: GitRepo): Promise<ReviewedRevision> => {
      const newest = await git.resolve(options.ref ?? "HEAD");
      const history = await git.history(newest, [reviewed, current].flatMap(diffPaths));
      const past = (await fits(current, code)) ? undefined : await findOrigin(current, history);
      const read = past?.tree ?? code;
      const base = {
        name: "HEAD",
        read,
        history: async () => history,
        renamesSince: (await git.commit(past?.commit ?? newest)).renamesSince,
      };
      const rebased = await rebaseOntoBase(await compareWithBase(reviewed, base), base);
      return compare(rebased?.plan ?? reviewed, read);
    };
    return repo
      .git()
      .then(inHistory)
      .catch((error: unknown) => {
        // A plain folder has no history.
        if (!(error instanceof RepoError)) throw error;
        return compare(reviewed, code);
      });
  });
}

async function fits(plan: Plan, read: Tree): Promise<boolean> {
  return isPending(await applyPlan(plan, read, { isBase: true }));
}

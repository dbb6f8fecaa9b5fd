import { resolve } from "node:path";
import { reviewFileOf } from "@plandiff/core";
import { type Plan, rereadPlan } from "@plandiff/plan";
import type { GitRepo } from "@plandiff/repo";
import { diffPaths, findOrigin, findOwnCommit, type Origin } from "./find-origin.ts";
import { namesIn } from "./names-in.ts";
import { hasSameFences } from "./same-diffs.ts";

/** The origin of a plan on the disk. */
export interface FileOrigin extends Origin {
  /** The plan was pending where it was approved or committed, so it was not written for later work. */
  isCertain: boolean;
}

/**
 * Finds the origin of a plan on the disk. The search starts from the base of the verdict that
 * approves its diffs, or else from the commit that last changed them, or else from `ref`.
 */
export async function originOfFile(
  { path, plan }: { path?: string; plan: Plan },
  git: GitRepo,
  ref = "HEAD",
): Promise<FileOrigin | "shallow" | undefined> {
  const paths = diffPaths(plan);
  const base = path === undefined ? undefined : await approvedBase(path, plan);
  const approvedAt = base && (await git.find(base));
  const approved = approvedAt && (await findOrigin(plan, await git.history(approvedAt, paths)));
  if (approved) return { ...approved, isCertain: approved.lastPending === 0 };

  const names = path === undefined ? [] : namesIn(git.root, path);
  const history = await git.history(await git.resolve(ref), [...paths, ...names]);
  const own = await findOwnCommit(names.at(-1) ?? "", plan, history);
  // A plan may also have been committed before the code that it builds on.
  const origin =
    (await findOrigin(plan, history, own)) ?? (own ? await findOrigin(plan, history) : undefined);
  if (origin) return { ...origin, isCertain: origin.lastPending === own };
  return history.isCutShort ? "shallow" : undefined;
}

async function approvedBase(path: string, plan: Plan): Promise<string | undefined> {
  const { readReview, reviewedText } = await import("@plandiff/comments");
  for (const verdict of (await readReview(reviewFileOf(resolve(path)))).verdicts.toReversed()) {
    if (verdict.verdict !== "approved" || !verdict.base) continue;
    if (hasSameFences(plan, await rereadPlan(plan, reviewedText(verdict)))) return verdict.base;
  }
  return undefined;
}

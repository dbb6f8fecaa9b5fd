import { basename } from "node:path";
import type { Snapshot } from "@plandiff/core";
import {
  openAtRoot,
  queryGit,
  type Repository,
  requireWorktree,
  resolveCommit,
} from "@plandiff/repo";
import type { CaptureContext, Change } from "./change.ts";
import { diffWorktree } from "./git/diff-worktree.ts";
import { diffCommits } from "./git/read-diff.ts";
import { linksFor } from "./remote/links.ts";
import type { LocalTarget } from "./target.ts";

/** Reads a change from the whole of a local repository, without altering it. */
export async function localChange(wanted: LocalTarget, context: CaptureContext): Promise<Change> {
  const repository = await openAtRoot(wanted.repo, context.signal);
  const [{ target, base, head }, ref] = await Promise.all([
    resolveTarget(wanted, repository),
    queryGit(repository, ["symbolic-ref", "--quiet", "HEAD"]),
  ]);
  const [root, branch] = [repository.folder, ref?.replace(/^refs\/heads\//, "")];
  const about = { name: basename(root), root, ...(branch && { branch }), base, head };
  const linking = linksFor(repository, { base, head });
  const diffing =
    target.kind === "commits" && base !== null
      ? diffCommits(repository, { base, head }, context)
      : diffWorktree(repository, base, context);
  const [, diff] = await Promise.allSettled([linking, diffing]);
  try {
    return { ...(await diffing), target, repository: about, links: await linking };
  } catch (error) {
    if (diff.status === "fulfilled") await diff.value.close();
    throw error;
  }
}

async function resolveTarget(
  wanted: LocalTarget,
  repository: Repository,
): Promise<{ target: Snapshot["target"]; base: string | null; head: string }> {
  const { kind } = wanted;
  if (kind !== "commits") requireWorktree(repository);
  if (kind === "worktree") {
    // With `^{commit}`, a damaged repository would look like one that has no commit yet.
    const base = await queryGit(repository, ["rev-parse", "--verify", "--quiet", "HEAD"]);
    return { target: { kind }, base: base ?? null, head: "WORKTREE" };
  }
  const baseRef = wanted.base;
  const base = await resolveCommit(repository, baseRef);
  if (kind === "base-worktree") return { target: { kind, baseRef }, base, head: "WORKTREE" };
  const head = await resolveCommit(repository, wanted.head);
  return { target: { kind, baseRef, headRef: wanted.head }, base, head };
}

import { basename } from "node:path";
import type { Snapshot } from "@plandiff/core";
import type { Change, Context } from "../change.ts";
import { linksFor } from "../remote/links.ts";
import type { LocalTarget } from "../target.ts";
import { diffCommits } from "./diff-commits.ts";
import { diffWorktree } from "./diff-worktree.ts";
import type { GitDiff } from "./read-diff.ts";
import {
  currentBranch,
  openRepository,
  type Repository,
  resolveCommit,
  worktreeRoot,
} from "./repository.ts";
import { askGit } from "./run-git.ts";

const liveTree = "WORKTREE";

/** A target with its refs resolved. */
interface Comparison {
  target: Snapshot["target"];
  base: string | null;
  head: string;
  diff(): Promise<GitDiff>;
}

/** The change in the whole of a local repository, which stays as it is. */
export async function localChange(wanted: LocalTarget, context: Context): Promise<Change> {
  const found = await openRepository(wanted.repo ?? ".", context.signal);
  const root = found.root ?? found.folder;
  const repository = { ...found, folder: root };
  const [{ target, base, head, diff }, branch] = await Promise.all([
    resolveTarget(wanted, repository, context),
    currentBranch(repository),
  ]);
  const linking = linksFor(repository, { base, head });
  const diffing = diff();
  const [, outcome] = await Promise.allSettled([linking, diffing]);
  try {
    return {
      ...(await diffing),
      target,
      repository: { name: basename(root), root, ...(branch && { branch }), base, head },
      links: await linking,
    };
  } catch (error) {
    if (outcome.status === "fulfilled") await outcome.value.close();
    throw error;
  }
}

async function resolveTarget(
  wanted: LocalTarget,
  repository: Repository,
  context: Context,
): Promise<Comparison> {
  if (wanted.kind === "commits") {
    // One after the other, so that of two unknown refs the same one is always named.
    const base = await resolveCommit(repository, wanted.base);
    const head = await resolveCommit(repository, wanted.head);
    const target = { kind: wanted.kind, baseRef: wanted.base, headRef: wanted.head };
    return { target, base, head, diff: () => diffCommits(repository, base, head, context) };
  }
  worktreeRoot(repository);
  // HEAD is not peeled, so that a lost commit is a failure and not a repository with no commit yet.
  const base =
    wanted.kind === "worktree"
      ? ((await askGit(repository, ["rev-parse", "--verify", "--quiet", "HEAD"])) ?? null)
      : await resolveCommit(repository, wanted.base);
  return {
    target:
      wanted.kind === "worktree"
        ? { kind: wanted.kind }
        : { kind: wanted.kind, baseRef: wanted.base },
    base,
    head: liveTree,
    diff: () => diffWorktree(repository, base, context),
  };
}

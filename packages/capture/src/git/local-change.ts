import { basename } from "node:path";
import type { Snapshot } from "@plandiff/core";
import type { CaptureContext, Change } from "../change.ts";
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
import { queryGit } from "./run-git.ts";

const worktreeHead = "WORKTREE";

/** A target with its refs resolved. */
interface Comparison {
  target: Snapshot["target"];
  base: string | null;
  head: string;
  diff(): Promise<GitDiff>;
}

/** Reads a change from the whole of a local repository, without altering it. */
export async function localChange(wanted: LocalTarget, context: CaptureContext): Promise<Change> {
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
  context: CaptureContext,
): Promise<Comparison> {
  if (wanted.kind === "commits") {
    // These run in order, so that the error always names the base if both refs are unknown.
    const base = await resolveCommit(repository, wanted.base);
    const head = await resolveCommit(repository, wanted.head);
    const target = { kind: wanted.kind, baseRef: wanted.base, headRef: wanted.head };
    return { target, base, head, diff: () => diffCommits(repository, base, head, context) };
  }
  worktreeRoot(repository);
  // Without `^{commit}`, a missing commit object fails later instead of looking like a new
  // repository.
  const base =
    wanted.kind === "worktree"
      ? ((await queryGit(repository, ["rev-parse", "--verify", "--quiet", "HEAD"])) ?? null)
      : await resolveCommit(repository, wanted.base);
  return {
    target:
      wanted.kind === "worktree"
        ? { kind: wanted.kind }
        : { kind: wanted.kind, baseRef: wanted.base },
    base,
    head: worktreeHead,
    diff: () => diffWorktree(repository, base, context),
  };
}

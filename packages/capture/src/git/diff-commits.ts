import type { CaptureContext } from "../change.ts";
import { pathsBelow } from "../paths.ts";
import { type GitDiff, readDiff } from "./read-diff.ts";
import { describeRepository, type Repository } from "./repository.ts";
import type { GitOptions } from "./run-git.ts";
import { openInScratch } from "./scratch.ts";

/** Compares two commits, given by their ids. Missing objects are never fetched. */
export async function diffCommits(
  git: GitOptions | Repository,
  base: string,
  head: string,
  context: CaptureContext,
): Promise<GitDiff> {
  const repository =
    "objects" in git ? git : await describeRepository({ signal: context.signal, ...git });
  const omit = repository.root ? pathsBelow(repository.root, context.omit) : [];
  const range = { base, head, omit, previewBytes: context.previewBytes };
  return openInScratch(repository, ({ isolated }) => readDiff(isolated, range));
}

import type { Context } from "../change.ts";
import { pathsBelow } from "./omitted.ts";
import { type GitDiff, readDiff } from "./read-diff.ts";
import { describeRepository, type Repository } from "./repository.ts";
import type { GitPlace } from "./run-git.ts";
import { openInScratch } from "./scratch.ts";

/** Compares two commits, given by their ids. All their objects must be there: none is fetched. */
export async function diffCommits(
  place: GitPlace | Repository,
  base: string,
  head: string,
  context: Context,
): Promise<GitDiff> {
  const repository =
    "objects" in place ? place : await describeRepository({ signal: context.signal, ...place });
  const omit = repository.root ? await pathsBelow(repository.root, context.omit) : [];
  const range = { base, head, omit, previewBytes: context.previewBytes };
  return openInScratch(repository, ({ isolated }) => readDiff(isolated, range));
}

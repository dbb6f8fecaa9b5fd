import {
  findGitRoot,
  openCheckout,
  openCommit,
  openRepository,
  resolveCommit,
} from "@plandiff/capture";
import type { ReadEntry } from "@plandiff/core";
import { allBlocks, type Block, type Plan } from "@plandiff/plan";
import { namedPaths } from "./targets.ts";
import { guardReader } from "./tree.ts";

/** Which code to open. */
export interface CodeOptions {
  /** The folder that a plan's paths start from. By default, the nearest that holds `.git`. */
  repo?: string;
  /** A commit to read in place of the working tree. */
  ref?: string;
}

/** The folder that a plan's paths start from. */
export function folderOf({ repo }: CodeOptions): string {
  return repo ?? findGitRoot(".") ?? ".";
}

/** Gives `use` a reader of the code for some plans, and closes it. Rejects for what cannot be read. */
export async function withCode<Result>(
  plans: readonly Plan[],
  options: CodeOptions,
  use: (read: ReadEntry) => Promise<Result>,
): Promise<Result> {
  const { read, close } = await openCode(plans, options);
  return use(guardReader(read)).finally(close);
}

async function openCode(
  plans: readonly Plan[],
  options: CodeOptions,
): ReturnType<typeof openCheckout> {
  if (options.ref === undefined) {
    return openCheckout(folderOf(options), pathsWithStoredEndings(plans));
  }
  const repository = await openRepository(folderOf(options));
  return openCommit(repository, await resolveCommit(repository, options.ref));
}

/** The files to read with the line endings that git stores, in place of those on the disk. */
export function pathsWithStoredEndings(plans: readonly Plan[]): Set<string> {
  return new Set(namedPaths(plans.flatMap(allBlocks).filter(mixesLineEndings)));
}

/**
 * Most diffs fit a file with either line ending. One that shows both is about the endings that git
 * stores, which those on the disk need not be.
 */
function mixesLineEndings(block: Block): boolean {
  if (block.type !== "diff") return false;
  const ended = block.diff.hunks.flatMap(({ lines }) => lines.filter((line) => !line.noNewline));
  return ended.some(({ cr }) => cr) && ended.some(({ cr }) => !cr);
}

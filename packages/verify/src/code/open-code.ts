import {
  findGitRoot,
  openCommit,
  openFolder,
  openRepository,
  resolveCommit,
} from "@plandiff/capture";
import type { ReadEntry } from "@plandiff/core";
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

/** Gives `use` a reader of the code, and closes it again. Rejects for what cannot be read. */
export async function withCode<Result>(
  options: CodeOptions,
  use: (read: ReadEntry) => Promise<Result>,
): Promise<Result> {
  if (options.ref === undefined) return use(guardReader(await openFolder(folderOf(options))));
  const repository = await openRepository(folderOf(options));
  const commit = await openCommit(repository, await resolveCommit(repository, options.ref));
  return use(guardReader(commit.read)).finally(commit.close);
}

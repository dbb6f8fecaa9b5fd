import {
  findGitRoot,
  openCheckout,
  openCommit,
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
  const { read, close } = await openCode(options);
  return use(guardReader(read)).finally(close);
}

async function openCode(options: CodeOptions): ReturnType<typeof openCheckout> {
  if (options.ref === undefined) return openCheckout(folderOf(options));
  const repository = await openRepository(folderOf(options));
  return openCommit(repository, await resolveCommit(repository, options.ref));
}

import { toByteString } from "../disk/byte-string.ts";
import { RepoError } from "../disk/repo-error.ts";
import { openBatch } from "./batch.ts";
import type { Repository } from "./repository.ts";
import { GitError, runGit, splitRecords } from "./run-git.ts";
import { copyIndex, openInScratch } from "./scratch.ts";
import { updateIndex } from "./stage.ts";

/** The files of a working tree whose text git changes as it stores them. */
export interface ConvertedFiles {
  /** What git would store for a file, or `undefined` if the bytes on the disk will do. */
  read(path: string): Promise<Buffer | undefined>;
  close(): Promise<void>;
}

const attributes = ["filter", "working-tree-encoding", "ident"];

/**
 * Looks up each file's attributes in one git process, and converts only the files that need it, and
 * those in `always`.
 */
export function openConvertedFiles(
  repository: Repository,
  always: ReadonlySet<string>,
): ConvertedFiles {
  const { ask, close } = openBatch(repository, ["check-attr", "-z", "--stdin", ...attributes]);
  return {
    async read(path) {
      if (always.has(path)) return convert(repository, path);
      const values = await ask(`${path}\0`, path, readValues);
      const isConverted = values.some((value) => value !== "unspecified" && value !== "unset");
      return isConverted ? convert(repository, path) : undefined;
    },
    close,
  };
}

/** The answer has three records for each attribute: the path, the name and the value. */
async function readValues(nextChunk: () => Promise<Buffer>): Promise<string[]> {
  let answer = await nextChunk();
  while (splitRecords(answer).length < attributes.length * 3) {
    answer = Buffer.concat([answer, await nextChunk()]);
  }
  return splitRecords(answer).filter((_, index) => index % 3 === 2);
}

/** `hash-object` would be shorter, but it ignores the index, on which a conversion may depend. */
async function convert(repository: Repository, path: string): Promise<Buffer> {
  try {
    const { bytes, close } = await openInScratch(repository, async (scratch) => {
      await copyIndex(repository, scratch);
      await updateIndex(scratch.staging, ["--add", "--replace"], [toByteString(path)]);
      const stored = await runGit(scratch.staging, ["cat-file", "blob", `:0:./${path}`]);
      return { bytes: stored, close: async () => {} };
    });
    await close();
    return bytes;
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new RepoError(`cannot read ${path} as git stores it: ${error.reason}`, "git", path);
  }
}

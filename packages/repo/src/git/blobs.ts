import { maxBytes, overMaxBytes } from "../disk/limits.ts";
import { RepoError } from "../disk/repo-error.ts";
import { openBatch } from "./batch.ts";
import { isMissingObject, partialCloneAdvice } from "./partial-clone.ts";
import { GitError, type GitOptions } from "./run-git.ts";

/** Reads the contents of a repository's files through a single git process. */
export interface Blobs {
  /** `path` is only for messages. */
  read(id: string, path: string): Promise<Buffer>;
  close(): Promise<void>;
}

/** Reads with `git cat-file --batch`, which runs from the first read until `close`. */
export function openBlobs(git: GitOptions): Blobs {
  const { ask, close } = openBatch(git, ["cat-file", "--batch"]);
  const read: Blobs["read"] = async (id, path) => {
    const bytes = await ask(`${id}\n`, path, (nextChunk) =>
      readBlob(nextChunk, path).catch((error: unknown) => {
        // In a partial clone, git exits instead of answering that the object is missing.
        if (error instanceof GitError && isMissingObject(error.stderr)) throw missing(id, path);
        throw error;
      }),
    );
    if (!bytes) throw missing(id, path);
    return bytes;
  };
  return { read, close };
}

function missing(id: string, path: string): RepoError {
  const message = `cannot read ${path}: this clone lacks its content. ${partialCloneAdvice(id)}`;
  return new RepoError(message, "git", path);
}

async function readBlob(
  nextChunk: () => Promise<Buffer>,
  path: string,
): Promise<Buffer | undefined> {
  let head = await nextChunk();
  while (!head.includes("\n")) head = Buffer.concat([head, await nextChunk()]);
  const start = head.indexOf("\n") + 1;
  const [, type, size] = head.toString("latin1", 0, start - 1).split(" ");
  if (type === "missing") return undefined;
  if (type !== "blob") throw new RepoError(`cannot read ${path}: it is a ${type}`, "git", path);
  if (Number(size) > maxBytes) {
    throw new RepoError(`cannot read ${path}: it is ${overMaxBytes}`, "too-large", path);
  }
  const answer = Buffer.alloc(start + Number(size) + 1);
  for (let filled = head.copy(answer); filled < answer.length; ) {
    filled += (await nextChunk()).copy(answer, filled);
  }
  return answer.subarray(start, -1);
}

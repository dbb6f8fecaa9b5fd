import { createQueue } from "@plandiff/system";
import { CaptureError } from "../capture-error.ts";
import { gitTimeoutMs, maxBytes, overMaxBytes } from "../limits.ts";
import { type GitOptions, gitFailure, startGit } from "./run-git.ts";

/** Reads the contents of a repository's files through a single git process. */
export interface Blobs {
  /** `path` is only for messages. */
  read(id: string, path: string): Promise<Buffer>;
  close(): Promise<void>;
}

const maxStderrLength = 2 ** 20;

/** Starts `git cat-file --batch`, which runs until `close`. */
export function openBlobs(git: GitOptions): Blobs {
  const batch = startGit(git, ["cat-file", "--batch"]);
  let stderr = "";
  batch.stderr.setEncoding("utf8").on("data", (text: string) => {
    stderr = (stderr + text).slice(0, maxStderrLength);
  });
  // When git fails, its answer stops short, and its exit says why.
  const chunks: AsyncIterator<Buffer> = batch.stdout.on("error", () => {})[Symbol.asyncIterator]();
  const nextChunk = async (): Promise<Buffer> => {
    const chunk = await chunks.next().catch(() => undefined);
    if (!chunk || chunk.done) throw gitFailure("cat-file", await batch.exit, stderr);
    return chunk.value;
  };

  const request = async (id: string, path: string): Promise<Buffer> => {
    batch.stdin.write(`${id}\n`);
    let head = await nextChunk();
    while (!head.includes("\n")) head = Buffer.concat([head, await nextChunk()]);
    const start = head.indexOf("\n") + 1;
    const [, type, size] = head.toString("latin1", 0, start - 1).split(" ");
    if (type !== "blob") {
      const message = `cannot read ${path}: this clone lacks its content (${id})`;
      throw new CaptureError(message, "git", path);
    }
    if (Number(size) > maxBytes) {
      throw new CaptureError(`cannot read ${path}: it is ${overMaxBytes}`, "too-large", path);
    }
    const answer = Buffer.alloc(start + Number(size) + 1);
    for (let filled = head.copy(answer); filled < answer.length; ) {
      filled += (await nextChunk()).copy(answer, filled);
    }
    return answer.subarray(start, -1);
  };

  const enqueue = createQueue();
  // After a failure, the answers no longer line up with the requests, so all later reads fail too.
  let failure: unknown;
  return {
    read: (id, path) =>
      enqueue(async () => {
        if (failure) throw failure;
        const timer = setTimeout(() => {
          const message = `cannot read ${path}: git took over ${gitTimeoutMs / 1000} s`;
          failure = new CaptureError(message, "timeout", path);
          batch.stop();
        }, gitTimeoutMs);
        try {
          return await request(id, path);
        } catch (error) {
          failure ??= error;
          throw failure;
        } finally {
          clearTimeout(timer);
        }
      }),
    async close() {
      batch.stop();
      await batch.exit;
    },
  };
}

import { CaptureError } from "../capture-error.ts";
import { gitTimeoutMs, maxBytes, overMaxBytes } from "../limits.ts";
import { type GitPlace, startGit } from "./run-git.ts";

/** The contents of a repository's files, all through one git process. */
export interface Blobs {
  /** `path` is only for messages. */
  read(id: string, path: string): Promise<Buffer>;
  close(): Promise<void>;
}

/** Starts `git cat-file --batch`, which runs until `close`. */
export function openBlobs(place: GitPlace): Blobs {
  const git = startGit(place, ["cat-file", "--batch"]);
  // A failure shows as an answer that stops short, and `ended` says why.
  const chunks: AsyncIterator<Buffer> = git.stdout.on("error", () => {})[Symbol.asyncIterator]();
  const nextChunk = async (): Promise<Buffer> => {
    const chunk = await chunks.next().catch(() => undefined);
    if (!chunk || chunk.done) throw (await git.ended).error;
    return chunk.value;
  };

  const ask = async (id: string, path: string): Promise<Buffer> => {
    git.stdin.write(`${id}\n`);
    let head = await nextChunk();
    while (!head.includes("\n")) head = Buffer.concat([head, await nextChunk()]);
    const start = head.indexOf("\n") + 1;
    const [, type, size] = head.toString("latin1", 0, start - 1).split(" ");
    if (type !== "blob") {
      throw new CaptureError(
        `cannot read ${path}: this clone lacks its content (${id})`,
        "git",
        path,
      );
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

  // One question at a time. After a failure the stream is out of step, so the rest fail with it.
  let last: Promise<Buffer> = Promise.resolve(Buffer.alloc(0));
  return {
    read(id, path) {
      last = last.then(() => withTimeout(ask(id, path), path));
      return last;
    },
    async close() {
      git.kill();
      await git.ended;
    },
  };
}

function withTimeout(answer: Promise<Buffer>, path: string): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const message = `cannot read ${path}: git took over ${gitTimeoutMs / 1000} s`;
    const timer = setTimeout(
      () => reject(new CaptureError(message, "timeout", path)),
      gitTimeoutMs,
    );
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

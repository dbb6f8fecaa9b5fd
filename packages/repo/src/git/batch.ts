import { createQueue } from "@plandiff/system";
import { gitTimeoutMs } from "../disk/limits.ts";
import { RepoError } from "../disk/repo-error.ts";
import { type GitOptions, gitFailure, startGit } from "./run-git.ts";

/** Reads one answer from git's output, a chunk at a time. */
type ReadAnswer<Answer> = (nextChunk: () => Promise<Buffer>) => Promise<Answer>;

/** A git command that answers many requests, one after another, in a single process. */
export interface Batch {
  /** `path` is only for messages. */
  ask<Answer>(request: string, path: string, readAnswer: ReadAnswer<Answer>): Promise<Answer>;
  close(): Promise<void>;
}

interface Connection {
  send(request: string): void;
  nextChunk(): Promise<Buffer>;
  stop(): Promise<void>;
}

const maxStderrLength = 2 ** 20;

/** Prepares a batch command. It starts at the first request, and runs until `close`. */
export function openBatch(git: GitOptions, args: string[]): Batch {
  const enqueue = createQueue();
  let connecting: Promise<Connection> | undefined;
  // After a failure, the answers no longer line up with the requests, so all later ones fail too.
  let failure: unknown;
  return {
    ask: (request, path, readAnswer) =>
      enqueue(async () => {
        if (failure) throw failure;
        connecting ??= connect(git, args);
        const { send, nextChunk, stop } = await connecting;
        const timer = setTimeout(() => {
          const message = `cannot read ${path}: git took over ${gitTimeoutMs / 1000} s`;
          failure = new RepoError(message, "timeout", path);
          void stop();
        }, gitTimeoutMs);
        try {
          send(request);
          return await readAnswer(nextChunk);
        } catch (error) {
          failure ??= error;
          throw failure;
        } finally {
          clearTimeout(timer);
        }
      }),
    async close() {
      failure ??= new RepoError(`git ${args[0]} was stopped`, "git");
      const connection = await connecting?.catch(() => undefined);
      await connection?.stop();
    },
  };
}

async function connect(git: GitOptions, args: string[]): Promise<Connection> {
  const running = await startGit(git, args);
  let stderr = "";
  running.stderr.setEncoding("utf8").on("data", (text: string) => {
    stderr = (stderr + text).slice(0, maxStderrLength);
  });
  // When git fails, its answer stops short, and its exit says why.
  const output = running.stdout.on("error", () => {});
  const chunks: AsyncIterator<Buffer> = output[Symbol.asyncIterator]();
  return {
    send: (request) => void running.stdin.write(request),
    async nextChunk() {
      const chunk = await chunks.next().catch(() => undefined);
      if (!chunk || chunk.done) throw gitFailure(args[0], await running.exit, stderr);
      return chunk.value;
    },
    async stop() {
      running.stop();
      await running.exit;
    },
  };
}

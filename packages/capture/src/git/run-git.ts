import { spawn } from "node:child_process";
import { devNull } from "node:os";
import type { Readable, Writable } from "node:stream";
import { CaptureError } from "../capture-error.ts";
import { gitTimeoutMs, maxBytes } from "../limits.ts";

/** Where git runs, and within which limits. */
export interface GitPlace {
  folder: string;
  /** Variables of our own, such as `GIT_INDEX_FILE`. */
  env?: Record<string, string>;
  /** Settings of our own, each as `name=value`. */
  config?: readonly string[];
  /** Kills git. */
  signal?: AbortSignal;
  /** How long one command may take, by default `gitTimeoutMs`. */
  timeoutMs?: number;
  /** The most that one command may print, by default `maxBytes`. */
  maxBytes?: number;
}

/** A git command that is running. */
export interface GitProcess {
  stdin: Writable;
  stdout: Readable;
  /** Resolves when it has ended. `error` says why, for a caller who expected more of it. */
  ended: Promise<{ ok: boolean; stderr: string; error: CaptureError }>;
  /** Ends it, with `reason` as its error. */
  kill(reason?: CaptureError): void;
}

/** Git ran, and exited with an error. */
export class GitError extends CaptureError {
  constructor(
    command: string | undefined,
    readonly exitCode: number,
    readonly stderr: string,
  ) {
    const reason = stderr.replace(/^(?:fatal|error): /gm, "").replace(/\s*\n\s*/g, "; ");
    super(`git ${command} failed: ${reason || `exit code ${exitCode}`}`, "git");
  }
}

// The user's configuration is still read, since it says which folders are safe, which files are
// ignored and how files are checked out. These settings would have git write, run or overlook more.
const settings = [
  `core.attributesFile=${devNull}`,
  "core.checkStat=default",
  "core.fsmonitor=false",
  `core.hooksPath=${devNull}`,
  "core.ignoreStat=false",
  "core.safecrlf=false",
  "core.splitIndex=false",
  "core.trustctime=true",
  "core.untrackedCache=false",
];

const variables = {
  GIT_ATTR_NOSYSTEM: "1",
  GIT_NO_LAZY_FETCH: "1",
  GIT_NO_REPLACE_OBJECTS: "1",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  LC_ALL: "C",
};

// A hook's `GIT_DIR` or `GIT_INDEX_FILE` would point git elsewhere. These only say how it is set up.
const foreignVariable = /^GIT_(?!EXEC_PATH$|CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_|VALUE_))/i;

const maxStderrBytes = 2 ** 20;

/** Runs git and gives its output. Throws a `CaptureError` if it fails, hangs or prints too much. */
export async function runGit(place: GitPlace, args: string[], input?: Buffer): Promise<Buffer> {
  return (await runGitWithWarnings(place, args, input)).stdout;
}

/** Like `runGit`, and also gives what git said on standard error. */
export async function runGitWithWarnings(
  place: GitPlace,
  args: string[],
  input?: Buffer,
): Promise<{ stdout: Buffer; stderr: string }> {
  const { timeoutMs = gitTimeoutMs, maxBytes: limit = maxBytes } = place;
  const git = startGit(place, args);
  const timer = setTimeout(() => {
    git.kill(new CaptureError(`git ${args[0]} took over ${timeoutMs / 1000} s`, "timeout"));
  }, timeoutMs);
  const chunks: Buffer[] = [];
  let size = 0;
  git.stdout.on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    size += chunk.length;
    if (size <= limit) return;
    const amount = limit < 2 ** 20 ? `${limit} bytes` : `${Math.floor(limit / 2 ** 20)} MiB`;
    git.kill(
      new CaptureError(`the output of git ${args[0]} is larger than ${amount}`, "too-large"),
    );
  });
  git.stdin.end(input);
  const { ok, stderr, error } = await git.ended;
  clearTimeout(timer);
  if (!ok) throw error;
  return { stdout: Buffer.concat(chunks), stderr };
}

/** The line that a `--quiet` command answers with, or nothing if it exits with 1 for "none". */
export async function askGit(place: GitPlace, args: string[]): Promise<string | undefined> {
  try {
    return (await runGit(place, args)).toString().replace(/\n$/, "");
  } catch (error) {
    if (error instanceof GitError && error.exitCode === 1) return undefined;
    throw error;
  }
}

/** Starts git. The caller bounds the time and the size of each answer. */
export function startGit(
  { folder, env, config = [], signal }: GitPlace,
  args: string[],
): GitProcess {
  const inherited = Object.entries(process.env).filter(([name]) => !foreignVariable.test(name));
  const options = [...settings, ...config].flatMap((setting) => ["-c", setting]);
  const child = spawn("git", [...options, ...args], {
    cwd: folder,
    env: { ...Object.fromEntries(inherited), ...variables, ...env },
    windowsHide: true,
  });
  let failure: CaptureError | undefined;
  const kill = (reason = new CaptureError(`git ${args[0]} was stopped`, "git")): void => {
    failure ??= reason;
    child.kill();
    // A filter or a transport that git started may hold the pipes open for longer.
    for (const stream of child.stdio) stream?.destroy();
  };
  const abort = (): void => kill();
  child.on("error", ({ code }: NodeJS.ErrnoException) => {
    const cause = code === "ENOENT" ? "it is not on the PATH" : code;
    failure ??= new CaptureError(`cannot run git: ${cause}`, "no-git");
  });
  // Git may exit without reading all of its input, and its exit code says why.
  child.stdin.on("error", () => {});
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    if (stderr.length < maxStderrBytes) stderr += text;
  });
  const ended: GitProcess["ended"] = new Promise((resolve) => {
    child.on("close", (exitCode, killer) => {
      signal?.removeEventListener("abort", abort);
      if (killer) failure ??= new CaptureError(`git ${args[0]} was ended by ${killer}`, "git");
      const error = failure ?? new GitError(args[0], exitCode ?? 0, stderr.trim());
      resolve({ ok: !failure && exitCode === 0, stderr, error });
    });
  });
  if (signal?.aborted) abort();
  else signal?.addEventListener("abort", abort);
  return { stdin: child.stdin, stdout: child.stdout, ended, kill };
}

/** The records of a command's `-z` output. */
export function records(output: Buffer, encoding: "utf8" | "latin1" = "utf8"): string[] {
  return output.toString(encoding).split("\0").slice(0, -1);
}

import { devNull } from "node:os";
import type { Readable, Writable } from "node:stream";
import type { ExecaError } from "execa";
import { CaptureError } from "../capture-error.ts";
import { gitTimeoutMs, maxBytes, overMaxBytes } from "../limits.ts";

/** Where git runs. */
export interface GitPlace {
  folder: string;
  /** Variables of our own, such as `GIT_INDEX_FILE`. */
  env?: Record<string, string>;
}

/** A git command that answers for as long as it is asked. */
export interface GitProcess {
  stdin: Writable;
  stdout: Readable;
  /** Resolves when it has ended, to the error for an answer that it still owed. */
  ended: Promise<CaptureError>;
  kill(): void;
}

/** Git ran, and exited with an error. */
export class GitError extends CaptureError {
  constructor(
    command: string | undefined,
    readonly exitCode: number,
    readonly stderr: string,
  ) {
    const reason = stderr.replace(/^(?:fatal|error): /gm, "").replace(/\s*\n\s*/g, "; ");
    super(`git ${command} failed: ${reason || `exit code ${exitCode}`}`);
  }
}

// The user's configuration is still read, since it says which folders are safe, which files are
// ignored and how line endings are checked out. These settings would have git write or run more.
const settings = [
  "core.fsmonitor=false",
  `core.hooksPath=${devNull}`,
  "core.ignoreStat=false",
  "core.safecrlf=false",
  "core.splitIndex=false",
].flatMap((setting) => ["-c", setting]);

const variables = {
  GIT_NO_LAZY_FETCH: "1",
  GIT_NO_REPLACE_OBJECTS: "1",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  LC_ALL: "C",
};

// A hook's `GIT_DIR` or `GIT_INDEX_FILE` would point git elsewhere. These only say how it is set up.
const foreignVariable = /^GIT_(?!EXEC_PATH$|CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_|VALUE_))/i;

/** Runs git and gives its output. Throws a `CaptureError` if it fails, hangs or prints too much. */
export async function runGit(place: GitPlace, args: string[], input?: Buffer): Promise<Buffer> {
  const { execa } = await import("execa");
  const result = await execa("git", [...settings, ...args], {
    ...optionsAt(place),
    input: input ?? Buffer.alloc(0),
    timeout: gitTimeoutMs,
    maxBuffer: maxBytes,
  });
  if (result.failed) throw explain(args[0], result);
  return Buffer.from(result.stdout.buffer, result.stdout.byteOffset, result.stdout.length);
}

/** Starts git. The caller bounds the time and the size of each answer. */
export async function startGit(place: GitPlace, args: string[]): Promise<GitProcess> {
  const { execa } = await import("execa");
  const child = execa("git", [...settings, ...args], {
    ...optionsAt(place),
    buffer: { stdout: false },
  });
  return {
    stdin: child.stdin,
    // Unlike the plain stream, this one keeps its data until it is read.
    stdout: child.readable(),
    ended: child.then((result) => explain(args[0], result)),
    kill: () => void child.kill(),
  };
}

/** The records of a command's `-z` output. */
export function records(output: Buffer, encoding: "utf8" | "latin1" = "utf8"): string[] {
  return output.toString(encoding).split("\0").slice(0, -1);
}

function optionsAt({ folder, env }: GitPlace) {
  const inherited = Object.entries(process.env).filter(([name]) => !foreignVariable.test(name));
  return {
    cwd: folder,
    env: { ...Object.fromEntries(inherited), ...variables, ...env },
    extendEnv: false,
    encoding: "buffer",
    stripFinalNewline: false,
    reject: false,
  } as const;
}

type Outcome = Pick<ExecaError, "code" | "exitCode" | "signal" | "timedOut" | "isMaxBuffer">;

function explain(
  command: string | undefined,
  { code, exitCode, signal, timedOut, isMaxBuffer, stderr }: Outcome & { stderr?: Uint8Array },
): CaptureError {
  if (code === "ENOENT") return new CaptureError("cannot run git: it is not on the PATH");
  if (timedOut) return new CaptureError(`git ${command} took over ${gitTimeoutMs / 1000} s`);
  if (isMaxBuffer) return new CaptureError(`the output of git ${command} is ${overMaxBytes}`);
  if (exitCode === undefined) return new CaptureError(`cannot run git: ${code ?? signal}`);
  return new GitError(command, exitCode, new TextDecoder().decode(stderr).trim());
}

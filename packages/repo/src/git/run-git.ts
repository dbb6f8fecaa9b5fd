import {
  errorReason,
  findExecutable,
  type ProgramOptions,
  type ProgramOutput,
  runProgram,
  startProgram,
} from "@plandiff/system";
import { gitTimeoutMs, maxBytes } from "../disk/limits.ts";
import { RepoError } from "../disk/repo-error.ts";
import { isMissingObject, partialCloneAdvice } from "./partial-clone.ts";

/** Where git runs, and within which limits. */
export interface GitOptions {
  folder: string;
  /** Extra environment variables, such as `GIT_INDEX_FILE`. */
  env?: NodeJS.ProcessEnv;
  /** Extra git settings, each as `name=value`. */
  config?: readonly string[];
  /** Kills git. */
  signal?: AbortSignal;
  /** How long one command may take, by default `gitTimeoutMs`. */
  timeoutMs?: number;
  /** The most that one command may print, by default `maxBytes`. */
  maxBytes?: number;
}

/** Git ran, and exited with an error. */
export class GitError extends RepoError {
  /** What git said, on one line, with advice if there is any. */
  readonly reason: string;

  constructor(
    command: string | undefined,
    readonly exitCode: number,
    readonly stderr: string,
  ) {
    const advice = isMissingObject(stderr) ? `. ${partialCloneAdvice(stderr)}` : "";
    const reason = (oneLine(stderr) || `exit code ${exitCode}`) + advice;
    super(`git ${command} failed: ${reason}`, "git");
    this.reason = reason;
  }
}

/** Git knows this name on every system. On Windows it rejects that of `os.devNull`. */
export const nullDevice = "/dev/null";

// The user's configuration and attributes are still read, since they say which folders are safe,
// which files are ignored and how files are checked out. These overrides stop them from making git
// write extra files, run other programs or miss changes.
const settings = [
  "core.checkStat=default",
  "core.fsmonitor=false",
  `core.hooksPath=${nullDevice}`,
  "core.ignoreStat=false",
  "core.safecrlf=false",
  "core.splitIndex=false",
  "core.trustctime=true",
  "core.untrackedCache=false",
];

const variables = {
  // An older git ignores `GIT_NO_LAZY_FETCH`, and this stops its fetches in a partial clone.
  GIT_ALLOW_PROTOCOL: "none",
  GIT_NO_LAZY_FETCH: "1",
  GIT_NO_REPLACE_OBJECTS: "1",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  LC_ALL: "C",
};

// Variables such as a hook's `GIT_DIR` would point git at another repository, so all `GIT_`
// variables are dropped except those that say how git is installed and configured.
const droppedVariable =
  /^GIT_(?!EXEC_PATH$|ATTR_NOSYSTEM$|CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_|VALUE_))/i;

/** Without the extension, Windows would also run a `git.cmd` that a package put on the PATH. */
export const gitProgram = process.platform === "win32" ? "git.exe" : "git";

/**
 * Runs git and returns its output. Throws a `RepoError` if it fails, hangs or prints too much.
 */
export async function runGit(git: GitOptions, args: string[], input?: Buffer): Promise<Buffer> {
  return (await runGitWithWarnings(git, args, input)).stdout;
}

/** Like `runGit`, but also returns git's standard error. */
export async function runGitWithWarnings(
  git: GitOptions,
  args: string[],
  input?: Buffer,
): Promise<{ stdout: Buffer; stderr: string }> {
  const { timeoutMs = gitTimeoutMs, maxBytes: limit = maxBytes } = git;
  const options = { ...programOptions(git), input, timeoutMs, maxBytes: limit };
  const run = await runProgram(await findGit(git), withSettings(git, args), options);
  if (run.ending === "timed-out") {
    throw new RepoError(`git ${args[0]} took over ${timeoutMs / 1000} s`, "timeout");
  }
  if (run.ending === "too-much-output") {
    const amount = limit < 2 ** 20 ? `${limit} bytes` : `${Math.floor(limit / 2 ** 20)} MiB`;
    throw new RepoError(`the output of git ${args[0]} is larger than ${amount}`, "too-large");
  }
  const stderr = run.stderr.toString();
  if (run.ending !== "exited" || run.exitCode !== 0) throw gitFailure(args[0], run, stderr);
  return { stdout: run.stdout, stderr };
}

/** Runs a command that prints one line, or exits with 1 if it has no result. */
export async function queryGit(git: GitOptions, args: string[]): Promise<string | undefined> {
  try {
    return (await runGit(git, args)).toString().replace(/\n$/, "");
  } catch (error) {
    if (error instanceof GitError && error.exitCode === 1) return undefined;
    throw error;
  }
}

/** Starts a git command that answers requests. The caller limits each answer's time and size. */
export async function startGit(
  git: GitOptions,
  args: string[],
): Promise<ReturnType<typeof startProgram>> {
  const options = { ...programOptions(git), stdin: "pipe" } as const;
  return startProgram(await findGit(git), withSettings(git, args), options);
}

/** The error for a git command that did not do its work. */
export function gitFailure(
  command: string | undefined,
  { ending, exitCode = 0, signal, error }: Omit<ProgramOutput, "stdout" | "stderr">,
  stderr: string,
): RepoError {
  if (error) return new RepoError(`cannot run git: ${errorReason(error)}`, "no-git");
  if (ending === "cancelled") return new RepoError(`git ${command} was stopped`, "git");
  if (signal) return new RepoError(`git ${command} was ended by ${signal}`, "git");
  return new GitError(command, exitCode, stderr.trim());
}

/** Given a bare name, Windows would first look in the folder where git runs, which is a checkout. */
async function findGit({ env }: GitOptions): Promise<string> {
  const path = await findExecutable(gitProgram, env?.PATH);
  if (path === undefined) throw new RepoError("cannot run git: it is not on the PATH", "no-git");
  return path;
}

function withSettings({ config = [] }: GitOptions, args: string[]): string[] {
  return [...[...settings, ...config].flatMap((setting) => ["-c", setting]), ...args];
}

function programOptions({ folder, env, signal }: GitOptions): ProgramOptions {
  const inherited = Object.entries(process.env).filter(([name]) => !droppedVariable.test(name));
  return { cwd: folder, env: { ...Object.fromEntries(inherited), ...variables, ...env }, signal };
}

/** Joins the lines of git's standard error, without their `fatal:` and `error:` prefixes. */
export function oneLine(stderr: string): string {
  const text = stderr.replace(/^(?:fatal|error): /gm, "").trim();
  return text.replace(/\s*\n\s*/g, "; ");
}

/** Splits the output of a command that was given `-z`. */
export function splitRecords(output: Buffer, encoding: "utf8" | "latin1" = "utf8"): string[] {
  return output.toString(encoding).split("\0").slice(0, -1);
}

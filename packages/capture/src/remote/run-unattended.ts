import {
  type GitOptions,
  gitTimeoutMs,
  maxBytes,
  oneLine,
  overMaxBytes,
  RepoError,
} from "@plandiff/repo";
import { errorReason, findExecutable, runProgram } from "@plandiff/system";

/** How a program ended. */
interface Outcome {
  /** `missing` if it is not on the PATH. */
  exitCode: number | "missing";
  stdout: string;
  /** Standard error, joined into one line. */
  stderr: string;
}

// Variables such as a hook's `GIT_DIR` would point git at another repository, so all `GIT_`
// variables are dropped except those that say how git is installed and how it connects.
const droppedVariable =
  /^GIT_(?!EXEC_PATH$|CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM)$|SSH|SSL_|HTTP_|PROXY_|ASKPASS$|ALLOW_PROTOCOL$|PROTOCOL_FROM_USER$)/i;

const noPrompts = {
  GCM_INTERACTIVE: "never",
  GH_PROMPT_DISABLED: "1",
  GIT_TERMINAL_PROMPT: "0",
  SSH_ASKPASS: undefined,
  SSH_ASKPASS_REQUIRE: "never",
};

/** Runs a program with no terminal, so that ssh cannot ask for a passphrase. */
export async function runUnattended(
  program: string,
  args: string[],
  { folder, env, signal, timeoutMs = gitTimeoutMs }: GitOptions,
): Promise<Outcome> {
  // Given a bare name, Windows would first look in `folder`, which is a checkout.
  const executable = await findExecutable(program);
  if (executable === undefined) return { exitCode: "missing", stdout: "", stderr: "" };
  const inherited = Object.entries(process.env).filter(([name]) => !droppedVariable.test(name));
  const run = await runProgram(executable, args, {
    cwd: folder,
    env: { ...Object.fromEntries(inherited), ...noPrompts, LC_ALL: "C", ...env },
    detached: true,
    timeoutMs,
    maxBytes,
    signal,
  });
  signal?.throwIfAborted();

  const command = `${program} ${args[0]}`;
  if (run.ending === "timed-out") {
    const hint = "Check the connection, and that no credential helper waits for an answer.";
    throw new RepoError(`${command} took over ${timeoutMs / 1000} s. ${hint}`, "timeout");
  }
  if (run.ending === "too-much-output") {
    throw new RepoError(`the output of ${command} is ${overMaxBytes}`);
  }
  const { exitCode } = run;
  if (exitCode === undefined) {
    const reason = run.error ? errorReason(run.error) : run.signal;
    throw new RepoError(`cannot run ${program}: ${reason}`);
  }
  const stdout = run.stdout.toString().replace(/\r?\n$/, "");
  return { exitCode, stdout, stderr: oneLine(run.stderr.toString()) };
}

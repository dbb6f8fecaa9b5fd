import { CaptureError } from "../capture-error.ts";
import { maxBytes, overMaxBytes } from "../limits.ts";

/** How to run a program that uses the network. */
interface Options {
  cwd: string;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  timeoutMs: number;
}

/** How a program ended. */
interface Outcome {
  /** `missing` if it is not on the PATH. */
  exitCode: number | "missing";
  stdout: string;
  /** On one line. */
  stderr: string;
}

// A hook's `GIT_DIR` would point git elsewhere. These only say how it is set up and how it connects.
const foreignVariable =
  /^GIT_(?!EXEC_PATH$|CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM)$|SSH|SSL_|HTTP_|PROXY_|ASKPASS$|ALLOW_PROTOCOL$|PROTOCOL_FROM_USER$)/i;

const noPrompts = {
  GCM_INTERACTIVE: "never",
  GH_PROMPT_DISABLED: "1",
  GIT_TERMINAL_PROMPT: "0",
  SSH_ASKPASS: undefined,
  SSH_ASKPASS_REQUIRE: "never",
};

/**
 * Runs a program in a session of its own. With no terminal there, ssh cannot ask for a passphrase,
 * and on a timeout the program's helpers end with it.
 */
export async function runUnattended(
  program: string,
  args: string[],
  { cwd, env, signal, timeoutMs }: Options,
): Promise<Outcome> {
  const { execa } = await import("execa");
  signal?.throwIfAborted();
  const inherited = Object.entries(process.env).filter(([name]) => !foreignVariable.test(name));
  const detached = process.platform !== "win32";
  const child = execa(program, args, {
    cwd,
    env: { ...Object.fromEntries(inherited), ...noPrompts, LC_ALL: "C", ...env },
    extendEnv: false,
    stdin: "ignore",
    detached,
    maxBuffer: maxBytes,
    reject: false,
  });
  let stopped = false;
  const stop = (): void => {
    stopped = true;
    try {
      if (detached && child.pid) process.kill(-child.pid);
    } catch {
      // They have all ended already.
    }
    child.kill();
    child.stdout.destroy();
    child.stderr.destroy();
  };
  const timer = setTimeout(stop, timeoutMs);
  signal?.addEventListener("abort", stop);
  const result = await child;
  clearTimeout(timer);
  signal?.removeEventListener("abort", stop);
  signal?.throwIfAborted();

  const command = `${program} ${args[0]}`;
  if (stopped) {
    const hint = "Check the connection, and that no credential helper waits for an answer.";
    throw new CaptureError(`${command} took over ${timeoutMs / 1000} s. ${hint}`, "timeout");
  }
  if (result.isMaxBuffer) throw new CaptureError(`the output of ${command} is ${overMaxBytes}`);
  const exitCode = result.code === "ENOENT" ? "missing" : result.exitCode;
  if (exitCode === undefined) {
    throw new CaptureError(`cannot run ${program}: ${result.code ?? result.signal}`);
  }
  const stderr = (result.stderr ?? "").replace(/^(?:fatal|error): /gm, "").trim();
  return { exitCode, stdout: result.stdout, stderr: stderr.replace(/\s*\n\s*/g, "; ") };
}

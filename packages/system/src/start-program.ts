import type { ChildProcess } from "node:child_process";
import { PassThrough, type Readable, type Writable } from "node:stream";
// It runs `.cmd` shims on Windows. execa would do more of this file's work, but takes six times as
// long to load, which every command that runs git would pay.
import spawn from "cross-spawn";
import { hasProcessGroups, killGroup } from "./process-group.ts";

/** How to run a program. */
export interface ProgramOptions {
  cwd?: string;
  /** Replaces this process's environment. */
  env?: NodeJS.ProcessEnv;
  stdin?: "ignore" | "inherit" | "pipe";
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Runs it with no terminal, in its own process group. Stopping it then stops its children too. */
  detached?: boolean;
  /**
   * What happens to children that outlive the program. By default, the run lasts until they close
   * its output. `kill` ends them, which needs `detached`, and `leave` lets them run on.
   */
  orphans?: "wait" | "kill" | "leave";
}

/** How a program ended. */
export interface ProgramExit {
  ending: "exited" | "not-started" | "timed-out" | "cancelled";
  exitCode?: number;
  signal?: NodeJS.Signals;
  /** Why it did not start. */
  error?: NodeJS.ErrnoException;
}

interface RunningProgram {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Ends the program as an abort of its signal would. */
  stop(): void;
  /** Resolves once the program has ended and its outputs are closed. It never rejects. */
  exit: Promise<ProgramExit>;
}

/** How long to keep reading outputs that a child of the ended program still holds open. */
const lingerMs = 250;

/** Starts a program without a shell. The caller must read both of its outputs. */
export function startProgram(
  program: string,
  args: readonly string[],
  options: ProgramOptions,
): RunningProgram {
  const { cwd, env, stdin = "ignore", signal, detached, orphans } = options;
  const stopper = new AbortController();
  const stop = (): void => stopper.abort();
  const running = (exit: Promise<ProgramExit>, child?: ChildProcess): RunningProgram => ({
    // A program may exit without reading all of its input. Its exit code then says why.
    stdin: (child?.stdin ?? new PassThrough()).on("error", () => {}),
    stdout: child?.stdout ?? new PassThrough().end(),
    stderr: child?.stderr ?? new PassThrough().end(),
    stop,
    exit: exit.finally(() => signal?.removeEventListener("abort", stop)),
  });
  if (signal?.aborted) return running(Promise.resolve({ ending: "cancelled" }));
  signal?.addEventListener("abort", stop);
  try {
    const child = spawn(program, args, {
      cwd,
      env,
      stdio: [stdin, "pipe", "pipe"],
      detached: detached && hasProcessGroups,
      // A program that is left running may have a window that the user wants to see.
      windowsHide: orphans !== "leave",
    });
    return running(supervise(child, options, stopper.signal), child);
  } catch (error) {
    return running(Promise.resolve({ ending: "not-started", error: error as Error }));
  }
}

async function supervise(
  child: ChildProcess,
  { timeoutMs, detached, orphans = "wait" }: ProgramOptions,
  stopped: AbortSignal,
): Promise<ProgramExit> {
  const exited = new Promise((resolve) => child.once("exit", resolve));
  const closed = new Promise((resolve) => child.once("close", resolve));
  let timer: NodeJS.Timeout | undefined;
  const { ending, error } = await new Promise<ProgramExit>((resolve) => {
    child.on("error", (error) => resolve({ ending: "not-started", error }));
    if (child.pid === undefined) return;
    void (orphans === "wait" ? closed : exited).then(() => resolve({ ending: "exited" }));
    stopped.addEventListener("abort", () => resolve({ ending: "cancelled" }));
    if (timeoutMs !== undefined) timer = setTimeout(resolve, timeoutMs, { ending: "timed-out" });
  });
  clearTimeout(timer);
  if (error) return { ending, error };

  if (ending !== "exited" || orphans === "kill") {
    if (detached) await killGroup(child);
    else if (child.kill()) await exited;
  }
  await new Promise((resolve) => {
    // One more turn of the event loop empties the pipes, however busy this process has been.
    timer = setTimeout(() => setImmediate(resolve), lingerMs);
    void closed.then(resolve);
  });
  clearTimeout(timer);
  for (const stream of child.stdio) stream?.destroy();
  return { ending, exitCode: child.exitCode ?? undefined, signal: child.signalCode ?? undefined };
}

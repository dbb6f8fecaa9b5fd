import { once } from "node:events";
import { constants } from "node:os";
import { getSystemErrorMap } from "node:util";
import { endGroup, hasGroups, waitForEnd } from "@plandiff/process";
import spawn from "cross-spawn";
import { readOutput } from "./read-output.ts";

/** How to run a command. */
export interface CommandOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  /** Whether the command reads this process's standard input. By default it gets none. */
  inheritInput?: boolean;
  /** After this long, the command and all that it started are ended. */
  timeoutMs?: number;
  /** Ends the command in the same way, and the run then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Is given the output as it comes. */
  onOutput?(text: string): void;
}

/** How a command ended. */
export interface CommandRun {
  ending: "exited" | "timed-out" | "not-started";
  /** As a shell gives it: 124 after a timeout, 126 or 127 with no start, 128 plus a signal's number. */
  exitCode: number;
  /** Its standard output and its standard error, or else why it did not start. */
  outputs: string[];
}

/** How long an output may stay open after the command, for a program left in the background. */
const lingerMs = 250;

/** Runs a command without a shell. What it leaves in the background when it exits keeps running. */
export async function runCommand(
  [program = "", ...args]: readonly string[],
  { cwd, env, inheritInput, timeoutMs, signal, onOutput }: CommandOptions,
): Promise<CommandRun> {
  signal?.throwIfAborted();
  let child: ReturnType<typeof spawn>;
  try {
    const stdin = inheritInput ? "inherit" : "ignore";
    child = spawn(program, args, { cwd, env, stdio: [stdin, "pipe", "pipe"], detached: hasGroups });
    await once(child, "spawn");
  } catch (error) {
    return notStarted(program, error);
  }
  const streams = [child.stdout, child.stderr].filter((stream) => stream !== null);
  const reading = Promise.all(streams.map((stream) => readOutput(stream, onOutput)));
  // On Windows, a command that the shell did not find is an error in place of an exit.
  const failure = once(child, "error").then(([error]) => notStarted(program, error));
  const ending = await Promise.race([waitForEnd(child, { timeoutMs, signal }), failure]);
  if (typeof ending === "object") return ending;
  if (ending !== "exited" && child.pid !== undefined) await endGroup(child.pid);

  const stopReading = (): void => {
    for (const stream of streams) stream.destroy();
  };
  // The turn after the timer reads what is in the pipes, however busy this process has been.
  const giveUp = setTimeout(setImmediate, lingerMs, stopReading);
  const outputs = await reading;
  clearTimeout(giveUp);
  signal?.throwIfAborted();
  if (ending !== "exited") return { ending: "timed-out", exitCode: 124, outputs };
  const { exitCode, signalCode } = child;
  const code = signalCode ? 128 + constants.signals[signalCode] : (exitCode ?? 1);
  return { ending, exitCode: code, outputs };
}

function notStarted(program: string, error: unknown): CommandRun {
  const { code, errno = 0, message } = error as NodeJS.ErrnoException;
  const isMissing = code === "ENOENT" || program === "";
  const cause = isMissing ? "command not found" : (getSystemErrorMap().get(errno)?.[1] ?? message);
  const outputs = [`Cannot run "${program}": ${cause}`];
  return { ending: "not-started", exitCode: isMissing ? 127 : 126, outputs };
}

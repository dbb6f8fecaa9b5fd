import { constants } from "node:os";
import { errorReason, startProgram } from "@plandiff/system";
import { readOutput } from "./read-output.ts";

/** How to run a command. */
export interface CommandOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  /** Whether the command reads this process's standard input. By default it gets none. */
  inheritInput?: boolean;
  /** After this long, the command and everything that it started are ended. */
  timeoutMs?: number;
  /** Ends the command in the same way, and the run then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Receives the output as it is printed. */
  onOutput?(text: string): void;
}

/** How a command ended. */
export interface CommandRun {
  ending: "exited" | "timed-out" | "not-started";
  /**
   * As in a shell: 124 for a timeout, 126 or 127 if it did not start, or 128 plus a signal's
   * number.
   */
  exitCode: number;
  /** Its standard output and its standard error, or else why it did not start. */
  outputs: string[];
}

/** Runs a command without a shell. Programs that it leaves in the background keep running. */
export async function runCommand(
  [program = "", ...args]: readonly string[],
  { cwd, env, inheritInput, timeoutMs, signal, onOutput }: CommandOptions,
): Promise<CommandRun> {
  const stdin = inheritInput ? "inherit" : "ignore";
  const options = { cwd, env, stdin, timeoutMs, signal, detached: true, orphans: "leave" } as const;
  const { stdout, stderr, exit } = startProgram(program, args, options);
  const reading = Promise.all([readOutput(stdout, onOutput), readOutput(stderr, onOutput)]);
  const { ending, exitCode = 1, signal: killedBy, error } = await exit;
  signal?.throwIfAborted();
  if (error) {
    const isMissing = error.code === "ENOENT" || program === "";
    const reason = isMissing ? "command not found" : errorReason(error);
    const outputs = [`Cannot run "${program}": ${reason}`];
    return { ending: "not-started", exitCode: isMissing ? 127 : 126, outputs };
  }
  const outputs = await reading;
  if (ending !== "exited") return { ending: "timed-out", exitCode: 124, outputs };
  return { ending, exitCode: killedBy ? 128 + constants.signals[killedBy] : exitCode, outputs };
}

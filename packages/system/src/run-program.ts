import type { Readable } from "node:stream";
import { type ProgramExit, type ProgramOptions, startProgram } from "./start-program.ts";

interface RunOptions extends Omit<ProgramOptions, "stdin"> {
  input?: string | Buffer;
  /** The program is stopped if either of its outputs grows larger than this. */
  maxBytes: number;
}

/** How a program ended, and what it printed. */
export interface ProgramOutput extends Omit<ProgramExit, "ending"> {
  ending: ProgramExit["ending"] | "too-much-output";
  stdout: Buffer;
  stderr: Buffer;
}

/** Runs a program without a shell and collects its output. It never rejects. */
export async function runProgram(
  program: string,
  args: readonly string[],
  { input, maxBytes, ...options }: RunOptions,
): Promise<ProgramOutput> {
  const stdin = input === undefined ? "ignore" : "pipe";
  const running = startProgram(program, args, { ...options, stdin });
  let isTooLarge = false;
  const collect = (stream: Readable): Buffer[] => {
    const chunks: Buffer[] = [];
    let size = 0;
    stream.on("data", (chunk: Buffer) => {
      size += chunk.length;
      isTooLarge ||= size > maxBytes;
      if (isTooLarge) running.stop();
      else chunks.push(chunk);
    });
    return chunks;
  };
  const [stdout, stderr] = [collect(running.stdout), collect(running.stderr)];
  running.stdin.end(input);
  const exit = await running.exit;
  const ending = isTooLarge ? "too-much-output" : exit.ending;
  return { ...exit, ending, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr) };
}

import { endGroup, hasGroups, waitForEnd } from "@plandiff/process";

/** How to run a program. */
export interface RunOptions {
  cwd: string;
  env?: NodeJS.ProcessEnv;
  input: string;
  timeoutMs: number;
  signal: AbortSignal;
}

/** How a program ended, and what it wrote. */
export interface Run {
  ending: "exited" | "not-started" | "timed-out" | "too-much-output" | "cancelled";
  exitCode?: number;
  signal?: NodeJS.Signals;
  /** The system's name for why it did not start, such as `ENOENT`. */
  errorCode?: string;
  stdout: Buffer;
  stderr: Buffer;
}

/** The most that is read from each of a program's two outputs. */
export const maxOutputBytes = 16 * 2 ** 20;

const graceMs = 1000;

/** Runs a program without a shell. However it ends, so has its process group when this resolves. */
export async function runProgram(
  program: string,
  args: string[],
  { cwd, env, input, timeoutMs, signal }: RunOptions,
): Promise<Run> {
  const { execa } = await import("execa");
  const nothing = { stdout: Buffer.alloc(0), stderr: Buffer.alloc(0) };
  if (signal.aborted) return { ending: "cancelled", ...nothing };
  const child = execa(program, args, {
    cwd,
    env: { PWD: cwd, NO_COLOR: "1", ...env },
    input,
    detached: hasGroups,
    buffer: false,
    reject: false,
  });
  const { pid } = child;
  if (pid === undefined)
    return { ending: "not-started", errorCode: (await child).code, ...nothing };

  const overflow = new AbortController();
  const outputs = [child.stdout, child.stderr].map((stream) => {
    const output = { stream, chunks: [] as Buffer[], bytes: 0 };
    stream.on("data", (chunk: Buffer) => {
      output.bytes += chunk.length;
      if (output.bytes > maxOutputBytes) overflow.abort();
      else output.chunks.push(chunk);
    });
    return output;
  });
  const stop = AbortSignal.any([signal, overflow.signal]);
  const end = await waitForEnd(child, { timeoutMs, signal: stop });
  // Without groups, the id of a program that has exited may be another's already.
  if (hasGroups || end !== "exited") await endGroup(pid);
  // A helper that has left the group may still hold the output open.
  const giveUp = setTimeout(() => {
    for (const { stream } of outputs) stream.destroy();
  }, graceMs);
  const result = await child;
  clearTimeout(giveUp);
  const [stdout = nothing.stdout, stderr = nothing.stderr] = outputs.map(({ chunks }) =>
    Buffer.concat(chunks),
  );
  const ending = overflow.signal.aborted ? "too-much-output" : end;
  return { ending, exitCode: result.exitCode, signal: result.signal, stdout, stderr };
}

import { setTimeout as sleep } from "node:timers/promises";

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
const hasGroups = process.platform !== "win32";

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

  let end = (_: Run["ending"]): void => {};
  const ended = new Promise<Run["ending"]>((resolve) => {
    end = resolve;
  });
  const outputs = [child.stdout, child.stderr].map((stream) => {
    const output = { stream, chunks: [] as Buffer[], bytes: 0 };
    stream.on("data", (chunk: Buffer) => {
      output.bytes += chunk.length;
      if (output.bytes > maxOutputBytes) end("too-much-output");
      else output.chunks.push(chunk);
    });
    return output;
  });
  const cancel = (): void => end("cancelled");
  const timer = setTimeout(end, timeoutMs, "timed-out");
  signal.addEventListener("abort", cancel);
  // Not `close`, which a helper that has inherited the output would hold up.
  child.once("exit", () => end("exited"));
  const ending = await ended;
  clearTimeout(timer);
  signal.removeEventListener("abort", cancel);

  if (hasGroups) await endGroup(pid);
  else if (ending !== "exited") {
    await execa("taskkill", ["/pid", String(pid), "/t", "/f"], { reject: false });
  }
  // A helper that has left the group may still hold the output open.
  const giveUp = setTimeout(() => {
    for (const { stream } of outputs) stream.destroy();
  }, graceMs);
  const result = await child;
  clearTimeout(giveUp);
  const [stdout = nothing.stdout, stderr = nothing.stderr] = outputs.map(({ chunks }) =>
    Buffer.concat(chunks),
  );
  return { ending, exitCode: result.exitCode, signal: result.signal, stdout, stderr };
}

/** Asks first, so that an agent can end the commands that it runs in groups of their own. */
async function endGroup(id: number): Promise<void> {
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    if (!signalGroup(id, signal)) return;
    // The wait has a limit, since a process that nobody reaps stays in its group for ever.
    const deadline = performance.now() + graceMs;
    while (signalGroup(id, 0) && performance.now() < deadline) await sleep(10);
  }
}

function signalGroup(id: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-id, signal);
  } catch {
    return false;
  }
}

import { type ChildProcess, execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

/** Whether a child that is started as `detached` leads a process group. */
export const hasGroups: boolean = process.platform !== "win32";

const graceMs = 1000;

/** Waits until a child exits, runs out of time or is cancelled. It does not end the child. */
export function waitForEnd(
  child: Pick<ChildProcess, "once">,
  { timeoutMs, signal }: { timeoutMs?: number; signal?: AbortSignal },
): Promise<"exited" | "timed-out" | "cancelled"> {
  return new Promise((resolve) => {
    const end = (ending: "exited" | "timed-out" | "cancelled"): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
      resolve(ending);
    };
    const cancel = (): void => end("cancelled");
    const timer = timeoutMs === undefined ? undefined : setTimeout(end, timeoutMs, "timed-out");
    // Not `close`, which a helper that has inherited the output would hold up.
    child.once("exit", () => end("exited"));
    if (signal?.aborted) cancel();
    else signal?.addEventListener("abort", cancel);
  });
}

/**
 * Ends a child that was started as `detached: hasGroups`, and all that is left of its group. It
 * asks first, so that a program can end the commands that it runs in groups of their own.
 */
export async function endGroup(id: number): Promise<void> {
  if (!hasGroups) {
    await new Promise((resolve) => execFile("taskkill", ["/pid", `${id}`, "/t", "/f"], resolve));
    return;
  }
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

import { type ChildProcess, execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

/** Whether a child that is spawned as `detached` leads a process group. */
export const hasProcessGroups: boolean = process.platform !== "win32";

const gracePeriodMs = 1000;

/**
 * Ends a detached child and everything in its process group. SIGTERM comes first, which lets a
 * program end the commands that it runs in groups of their own.
 */
export async function killGroup({ pid, exitCode }: ChildProcess): Promise<void> {
  if (pid === undefined) return;
  if (!hasProcessGroups) {
    // Once the child has exited, its id may already belong to another process.
    if (exitCode !== null) return;
    await new Promise((resolve) => execFile("taskkill", ["/pid", `${pid}`, "/t", "/f"], resolve));
    return;
  }
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    if (!signalGroup(pid, signal)) return;
    // The wait is limited, because a zombie that nobody reaps stays in its group for ever.
    const deadline = performance.now() + gracePeriodMs;
    while (signalGroup(pid, 0) && performance.now() < deadline) await sleep(10);
  }
}

function signalGroup(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

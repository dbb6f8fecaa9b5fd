import { stat } from "node:fs/promises";
import { every, localIntervalMs } from "./every.ts";

const lookMs = 100;
const emptyFileGraceMs = 1000;

/**
 * Calls `refresh` soon after each save, and every `pollMs` besides, until the signal aborts.
 * It looks at the path, since a watcher loses a file that is replaced, or whose folder is.
 */
export function watchFile(
  path: string,
  signal: AbortSignal,
  refresh: () => Promise<void>,
  pollMs: number = localIntervalMs,
): Promise<void> {
  let seen: string | undefined;
  let changedAt = 0;
  let dueAt = 0;
  return every(lookMs, signal, async () => {
    const stats = await stat(path).catch(() => undefined);
    const stamp = [stats?.ino, stats?.size, stats?.mtimeMs, stats?.ctimeMs].join();
    const now = performance.now();
    if (stamp !== seen) {
      seen = stamp;
      changedAt = now;
      // Wait one more look for the save to finish, but still read a file that keeps changing.
      dueAt = Math.min(dueAt, now + lookMs / 2);
    }
    // An editor may delete or empty the file for a moment while it saves.
    if (now < dueAt || (!stats?.size && now < changedAt + emptyFileGraceMs)) return;
    await refresh();
    dueAt = Math.max(now + pollMs, performance.now() + pollMs / 2);
  });
}

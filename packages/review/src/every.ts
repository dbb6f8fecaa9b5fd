import { setTimeout as sleep } from "node:timers/promises";

/** How often files and refs are checked. */
export const localIntervalMs = 2000;

/** Runs a task again and again until the signal aborts, never twice at once. Resolves once idle. */
export async function every(
  intervalMs: number,
  signal: AbortSignal,
  task: () => Promise<void>,
): Promise<void> {
  try {
    for (let took = 0; ; ) {
      // A slow task rests for a while, so that it does not take a whole core.
      await sleep(Math.max(intervalMs - took, intervalMs / 2), undefined, { signal });
      const start = performance.now();
      await task();
      took = performance.now() - start;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

import { setTimeout as sleep } from "node:timers/promises";

/** How often files and refs are checked. */
export const localIntervalMs = 2000;

/**
 * Repeats a task, one run at a time. Resolves once the signal has aborted and the last run is over.
 */
export async function every(
  intervalMs: number,
  signal: AbortSignal,
  task: () => Promise<void>,
): Promise<void> {
  try {
    for (let took = 0; ; ) {
      // Wait at least half the interval, so that a slow task does not use a whole core.
      await sleep(Math.max(intervalMs - took, intervalMs / 2), undefined, { signal });
      const start = performance.now();
      await task();
      took = performance.now() - start;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

import { setImmediate } from "node:timers/promises";

const sliceMs = 10;
let sliceStart = 0;

/**
 * Lets other work run if the current time slice is used up, and rejects once the signal aborts.
 * Folders are read synchronously, which is several times faster, so this is called between steps.
 */
export async function yieldToEventLoop(signal: AbortSignal | undefined): Promise<void> {
  if (performance.now() - sliceStart > sliceMs) {
    await setImmediate();
    sliceStart = performance.now();
  }
  signal?.throwIfAborted();
}

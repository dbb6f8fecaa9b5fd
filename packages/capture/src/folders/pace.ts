import { setImmediate } from "node:timers/promises";

const sliceMs = 10;

/** Called between steps of work. It lets other work run now and then, and rejects once aborted. */
export type Pause = () => Promise<void>;

/** Reading small files synchronously is several times faster, as long as it is done in slices. */
export function pace(signal: AbortSignal | undefined): Pause {
  let since = performance.now();
  return async () => {
    if (performance.now() - since > sliceMs) {
      await setImmediate();
      since = performance.now();
    }
    signal?.throwIfAborted();
  };
}

import { stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { lockPathFor } from "./own-files.ts";

type Release = () => Promise<void>;

/** A holder renews its lock every second. One that is killed or suspended loses it after this. */
const staleMs = 5000;
const retryMs = 15;
/** A lock that was left before the clock went back would otherwise block until it caught up. */
const maxWaitMs = 15_000;

const nothingToRelease: Release = async () => {};
const ignore = (): void => {};

/** Waits for its turn with a file, which need not exist. */
export async function waitForLock(path: string): Promise<Release> {
  for (const start = performance.now(); performance.now() - start < maxWaitMs; ) {
    const release = await acquire(path);
    if (release) return release;
    await sleep(retryMs);
  }
  return nothingToRelease;
}

/** Takes a file's lock unless a running process holds it, which shows as it renews or releases it. */
export async function tryLock(path: string): Promise<Release | undefined> {
  let seen: number | undefined;
  for (const start = performance.now(); performance.now() - start < maxWaitMs; ) {
    const release = await acquire(path);
    if (release) return release;
    const renewed = (await stat(lockPathFor(path)).catch(() => undefined))?.mtimeMs;
    seen ??= renewed;
    if (renewed === undefined || renewed !== seen) return undefined;
    await sleep(retryMs);
  }
  return nothingToRelease;
}

/** The lock is an empty folder, which needs no socket and which git does not see. */
async function acquire(path: string): Promise<Release | undefined> {
  // Loading the library makes it listen for signals, to release its locks, so it is loaded late.
  const { lock } = await import("proper-lockfile");
  // It would end the process on this one, where Node fails only the write that is too large.
  if (!process.listeners("SIGXFSZ").includes(ignore)) process.on("SIGXFSZ", ignore);
  try {
    const options = { realpath: false, stale: staleMs, update: 1000, onCompromised: ignore };
    const release = await lock(path, { ...options, lockfilePath: lockPathFor(path) });
    // A lock that was taken over cannot be released.
    return () => release().catch(ignore);
  } catch (error) {
    // A folder that is missing or read-only has no lock. A write there says what is wrong, if anything.
    return (error as NodeJS.ErrnoException).code === "ELOCKED" ? undefined : nothingToRelease;
  }
}

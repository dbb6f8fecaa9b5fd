import { randomUUID } from "node:crypto";
import { readdir, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { keptPlansFolder, readKept, writeKept } from "./kept-plan.ts";

/** A review that a hook is waiting for. */
interface Waiting {
  url: string;
  repo: string;
}

const fileName = /^waiting-(\d+)\.json$/;
/** A hook that was killed leaves its record, and another process may have its id by now. */
const handOverMs = 5000;

/** Records a review's URL, since an agent shows nothing that a running hook prints. */
export function startWaiting(plan: string, waiting: Waiting): Promise<void> {
  return writeKept(fileOf(plan), JSON.stringify({ schemaVersion: 1, ...waiting }));
}

/** Removes this process's record. */
export function stopWaiting(plan: string): Promise<void> {
  return rm(fileOf(plan), { force: true });
}

/**
 * Ends the review that an earlier hook of this session waits for, and lets it give up its files and
 * its port. Returns a function that gives the reason once a later hook has done the same.
 */
export async function endWaiting(
  plan: string,
  reason: string,
): Promise<() => Promise<string | undefined>> {
  const path = join(dirname(plan), "ended.json");
  const own = JSON.stringify({ schemaVersion: 1, id: randomUUID(), reason });
  await writeKept(path, own);
  const deadline = Date.now() + handOverMs;
  while ((await waitingReviews(dirname(plan))).length > 0 && Date.now() < deadline) await sleep(50);
  return async () => {
    const latest = (await readKept(path)) ?? own;
    return latest === own ? undefined : JSON.parse(latest).reason;
  };
}

/** The reviews that hooks are waiting for now. A hook that was killed leaves its record behind. */
export async function waitingReviews(folder: string = keptPlansFolder()): Promise<Waiting[]> {
  const reviews: Waiting[] = [];
  for (const path of await readdir(folder, { recursive: true }).catch(() => [])) {
    const pid = fileName.exec(basename(path))?.[1];
    const text = pid && isRunning(Number(pid)) && (await readKept(join(folder, path)));
    if (text) reviews.push(JSON.parse(text));
  }
  return reviews;
}

function fileOf(plan: string): string {
  return join(dirname(plan), `waiting-${process.pid}.json`);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

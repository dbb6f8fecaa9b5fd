import { readdir, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { keptPlansFolder, readKept, writeKept } from "./kept-plan.ts";

/** A review that a hook is waiting for. */
interface Waiting {
  url: string;
  repo: string;
}

const fileName = /^waiting-(\d+)\.json$/;

/** Records a review's URL, since an agent shows nothing that a running hook prints. */
export function startWaiting(plan: string, waiting: Waiting): Promise<void> {
  return writeKept(fileOf(plan), JSON.stringify({ schemaVersion: 1, ...waiting }));
}

/** Removes this process's record. */
export function stopWaiting(plan: string): Promise<void> {
  return rm(fileOf(plan), { force: true });
}

/** The reviews that hooks are waiting for now. A hook that was killed leaves its record behind. */
export async function waitingReviews(): Promise<Waiting[]> {
  const folder = keptPlansFolder();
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

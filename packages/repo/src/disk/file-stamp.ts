import { lstatSync } from "node:fs";

/** The coarsest clock of a file system in common use. */
const clockTickMs = 2000;

/** A text that changes whenever the entry at a path may have, at the cost of one system call. */
export function fileStamp(path: string): string {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return "missing";
    // A folder's times change with every file in it, and those that matter have their own stamps.
    if (stats.isDirectory()) return "folder";
    // A second write in the same tick leaves the times alone, so the stamp changes once it is over.
    const isRecent = Date.now() - stats.ctimeMs < clockTickMs;
    return [stats.ino, stats.mode, stats.size, stats.mtimeMs, stats.ctimeMs, isRecent].join();
  } catch (error) {
    return `${(error as NodeJS.ErrnoException).code}`;
  }
}

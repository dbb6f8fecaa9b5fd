import type { Entry, ReadEntry } from "@plandiff/core";
import type { Files } from "./text-file.ts";
import { entryOf } from "./tree.ts";

/** A version of the code with some of its files replaced in memory. */
export interface Overlay {
  read: ReadEntry;
  /** Replaces the files of `before` by those of `after`. One that `after` lacks is deleted. */
  replace(before: Files, after: Files): void;
  /** The paths that have been replaced. */
  touched(): string[];
}

/** Starts an overlay that changes nothing yet. */
export function createOverlay(base: ReadEntry): Overlay {
  const entries = new Map<string, Entry>();
  const folders = new Set<string>();
  return {
    async read(path) {
      const entry = entries.get(path) ?? (await base(path));
      return entry.type === "missing" && folders.has(path) ? { type: "folder" } : entry;
    },
    replace(before, after) {
      for (const path of before.keys())
        if (!after.has(path)) entries.set(path, { type: "missing" });
      for (const [path, file] of after) {
        if (file === before.get(path)) continue;
        entries.set(path, entryOf(file));
        for (const { index } of path.matchAll(/\//g)) folders.add(path.slice(0, index));
      }
    },
    touched: () => [...entries.keys()],
  };
}

import { createHash } from "node:crypto";
import type { Snapshot, SnapshotFile } from "@plandiff/core";
import { excludedPaths } from "../agent/exclusion.ts";
import type { EntryKey } from "./note-store.ts";

/** A path of a change, which one note is about. */
export interface Subject {
  path: string;
  /** More than one only where a series of patches changes the path again. */
  files: SnapshotFile[];
  /** Stays the same while the path's patch does. */
  hash: string;
  isExcluded: boolean;
}

/** A change, as far as its notes depend on it. */
export interface Subjects {
  all: Subject[];
  /** Those that an agent may be given. */
  included: Subject[];
  /** Covers the included files alone, so a summary that was made with another never matches. */
  summaryHash: string;
}

/** A hash of a value, short enough to stand in a file that people edit. */
export function shortHash(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 32);
}

/** Groups a change's files by path, and hashes their patches. */
export function subjectsOf(
  { files }: Pick<Snapshot, "files">,
  isExcluded: (file: SnapshotFile) => boolean,
): Subjects {
  const byPath = new Map<string, SnapshotFile[]>();
  for (const file of files) byPath.set(file.path, [...(byPath.get(file.path) ?? []), file]);
  const excluded = excludedPaths(files, isExcluded);
  const all = [...byPath].map(([path, files]) => ({
    path,
    files,
    hash: shortHash([path, ...files.map(({ patch }) => patch)]),
    isExcluded: excluded.has(path),
  }));
  const included = all.filter((subject) => !subject.isExcluded);
  return { all, included, summaryHash: shortHash(included.map(({ hash }) => hash).sort()) };
}

/** The keys of all the entries that a change can have. An empty one has no summary. */
export function keysOf({ all, summaryHash }: Subjects): EntryKey[] {
  return all.length > 0 ? [...all, { hash: summaryHash }] : [];
}

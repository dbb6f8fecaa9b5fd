import { createHash } from "node:crypto";
import { matchingPaths, type SnapshotFile, secretPaths } from "@plandiff/core";
import type { IsExcluded } from "../exclusion.ts";
import type { EntryKey } from "./note-store.ts";

/** A changed path, which gets one note. */
export interface NoteTarget {
  path: string;
  /** There are several only if a series of patches changes the path more than once. */
  files: SnapshotFile[];
  /** A hash of the path and its patches. */
  hash: string;
  isExcluded: boolean;
}

/** Everything in a change that can get a note. */
export interface NoteTargets {
  all: NoteTarget[];
  /** The targets that an agent writes a note on: they are not excluded, and hold no secrets. */
  included: NoteTarget[];
  /** A hash of the targets that are not excluded, so that a summary of other files is never reused. */
  summaryHash: string;
}

/** A hash of a value, short enough for a file that people edit. */
export function shortHash(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 32);
}

/** Groups a change's files by path, and hashes their patches. */
export function noteTargetsOf(files: readonly SnapshotFile[], isExcluded: IsExcluded): NoteTargets {
  const byPath = new Map<string, SnapshotFile[]>();
  for (const file of files) byPath.set(file.path, [...(byPath.get(file.path) ?? []), file]);
  const excluded = matchingPaths(files, isExcluded);
  const all = [...byPath].map(([path, files]) => ({
    path,
    files,
    hash: shortHash([path, ...files.map(({ patch }) => patch)]),
    isExcluded: excluded.has(path),
  }));
  const secret = secretPaths(files);
  const named = all.filter((target) => !target.isExcluded);
  const included = named.filter(({ path }) => !secret.has(path));
  // A summary knows only the name of a file that may hold secrets.
  const known = named.map(({ path, hash }) => (secret.has(path) ? path : hash));
  return { all, included, summaryHash: shortHash(known.sort()) };
}

/** The keys of all the entries that a change can have. An empty change has no summary. */
export function keysOf({ all, summaryHash }: NoteTargets): EntryKey[] {
  return all.length > 0 ? [...all, { hash: summaryHash }] : [];
}

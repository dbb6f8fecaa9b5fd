import type { LineNote } from "@plandiff/core";

/** The notes on one file, or the summary of the whole change. */
export interface Entry {
  note?: string;
  annotations: LineNote[];
}

/** Identifies an entry. The summary's key has no path. */
export interface EntryKey {
  path?: string;
  hash: string;
}

/** Keeps notes between runs. It never throws, and its calls must not overlap. */
export interface NoteStore {
  /** Reads what is currently stored under these keys. */
  load(keys: readonly EntryKey[]): Promise<void>;
  /** The loaded entry, if it is still valid for the key's hash. */
  find(key: EntryKey): Entry | undefined;
  /** The paths of a person's entries that none of these keys leads to. */
  unusedPaths?(keys: readonly EntryKey[]): string[];
  save(entries: readonly (readonly [EntryKey, Entry])[]): Promise<void>;
  /** Why the store is not working, if it is not. */
  error(): string | undefined;
}

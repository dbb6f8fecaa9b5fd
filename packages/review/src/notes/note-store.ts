import type { LineNote } from "@plandiff/core";

/** What is said about one file, or about the whole change. */
export interface Entry {
  note?: string;
  annotations: LineNote[];
}

/** Names an entry: a file's, or with no path, the summary. */
export interface EntryKey {
  path?: string;
  hash: string;
}

/** Where notes outlive a run. It reports what goes wrong through `trouble`, and never throws. */
export interface NoteStore {
  /** Reads whatever is stored under these keys now. */
  load(keys: readonly EntryKey[]): Promise<void>;
  /** The entry that was loaded, if it still holds for the key's hash. */
  find(key: EntryKey): Entry | undefined;
  /** Stores what an agent wrote. */
  save(entries: readonly (readonly [EntryKey, Entry])[]): Promise<void>;
  trouble(): string | undefined;
}

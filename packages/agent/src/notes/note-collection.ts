import { type ChangeNotes, type FileNotes, quote } from "@plandiff/core";
import { createQueue } from "@plandiff/system";
import { checkLineNotes } from "./line-notes.ts";
import type { Entry, EntryKey, NoteStore } from "./note-store.ts";
import { keysOf, type NoteTarget, type NoteTargets, noteTargetsOf } from "./note-targets.ts";

type Checked = ReturnType<typeof checkLineNotes>;

/** The notes that exist for the current change, in the store or in memory. */
export class NoteCollection {
  targets: NoteTargets = noteTargetsOf([], () => false);
  #hashes = new Set<string>();
  /** What the agent wrote in this run, in case the store fails or another review overwrites it. */
  readonly #written = new Map<string, { entry: Entry; dropped: string[] }>();
  /** Checking line notes parses the patch, and the notes are read every two seconds. */
  readonly #checked = new WeakMap<Entry, Checked & { hash: string }>();
  readonly #enqueue = createQueue();

  constructor(private readonly store: NoteStore | undefined) {}

  /** Switches to another version of the change. */
  setTargets(targets: NoteTargets): void {
    this.targets = targets;
    this.#hashes = new Set(keysOf(targets).map(({ hash }) => hash));
    for (const hash of this.#written.keys())
      if (!this.#hashes.has(hash)) this.#written.delete(hash);
  }

  load(): Promise<void> {
    return this.#enqueue(() => this.store?.load(keysOf(this.targets)));
  }

  find(key: EntryKey): Entry | undefined {
    return this.store?.find(key) ?? this.#written.get(key.hash)?.entry;
  }

  /** Stores an agent's entries, except those whose patches have changed in the meantime. */
  add(entries: readonly (readonly [NoteTarget | EntryKey, Entry])[]): Promise<void> {
    const valid = entries
      .filter(([{ hash }]) => this.#hashes.has(hash))
      .map(([key, { note, annotations }]) => {
        const { kept = [], dropped = [] } = "files" in key ? checkLineNotes(key, annotations) : {};
        const entry = { note, annotations: kept };
        this.#written.set(key.hash, { entry, dropped });
        return [{ path: key.path, hash: key.hash }, entry] as const;
      });
    return this.#enqueue(() => this.store?.save(valid));
  }

  /** The notes to show, and a message for each note that was dropped. */
  read(): { notes: ChangeNotes; dropped: string[] } {
    const { all, summaryHash } = this.targets;
    const files: FileNotes[] = [];
    const dropped: string[] = [];
    for (const target of all) {
      const { path, hash } = target;
      const entry = this.find(target);
      if (!entry) continue;
      let checked = this.#checked.get(entry);
      if (checked?.hash !== hash) checked = { ...checkLineNotes(target, entry.annotations), hash };
      this.#checked.set(entry, checked);
      dropped.push(...(this.#written.get(hash)?.dropped ?? []), ...checked.dropped);
      const note = entry.note?.trim() || undefined;
      if (note || checked.kept.length > 0) files.push({ path, note, annotations: checked.kept });
    }
    for (const path of (all.length > 0 && this.store?.unusedPaths?.(all)) || []) {
      dropped.push(`left out the note on ${quote(path)}: the change has no file of that name`);
    }
    const summary = all.length > 0 ? this.find({ hash: summaryHash })?.note : undefined;
    return { notes: { summary: summary?.trim() || undefined, files }, dropped };
  }
}

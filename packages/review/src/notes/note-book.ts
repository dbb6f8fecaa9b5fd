import type { ChangeNotes, FileNotes } from "@plandiff/core";
import { createQueue } from "@plandiff/system";
import { checkLineNotes } from "./line-notes.ts";
import type { Entry, EntryKey, NoteStore } from "./note-store.ts";
import { keysOf, type Subject, type Subjects, subjectsOf } from "./subjects.ts";

/** What is known about the current change: the store's entries, then this run's own. */
export interface NoteBook {
  subjects(): Subjects;
  turnTo(subjects: Subjects): void;
  /** Brings in what the store has for the current change. */
  load(): Promise<void>;
  find(key: EntryKey): Entry | undefined;
  /** Takes an agent's entries, except those of patches that have changed meanwhile. */
  add(entries: readonly (readonly [Subject | EntryKey, Entry])[]): Promise<void>;
  /** The notes to show, and why others are left out. */
  read(): { notes: ChangeNotes; dropped: string[] };
}

type Checked = ReturnType<typeof checkLineNotes>;

/** A book for a change that has no files yet. */
export function createNoteBook(store: NoteStore | undefined): NoteBook {
  let subjects = subjectsOf({ files: [] }, () => false);
  let hashes = new Set<string>();
  // These stand in where the store fails, or where another review has replaced them there.
  const own = new Map<string, { entry: Entry; dropped: string[] }>();
  const find = (key: EntryKey): Entry | undefined => store?.find(key) ?? own.get(key.hash)?.entry;

  const enqueue = createQueue();

  // Checking parses the patch, and the notes are read every two seconds.
  const checked = new WeakMap<Entry, Checked & { hash: string }>();
  const check = (subject: Subject, entry: Entry): Checked => {
    const known = checked.get(entry);
    if (known?.hash === subject.hash) return known;
    const result = { ...checkLineNotes(subject, entry.annotations), hash: subject.hash };
    checked.set(entry, result);
    return result;
  };

  return {
    subjects: () => subjects,
    turnTo(next) {
      subjects = next;
      hashes = new Set(keysOf(next).map(({ hash }) => hash));
      for (const hash of own.keys()) if (!hashes.has(hash)) own.delete(hash);
    },
    load: () => enqueue(() => store?.load(keysOf(subjects))),
    find,
    add(entries) {
      const valid = entries
        .filter(([{ hash }]) => hashes.has(hash))
        .map(([key, { note, annotations }]) => {
          const { kept = [], dropped = [] } =
            "files" in key ? checkLineNotes(key, annotations) : {};
          const entry = { note, annotations: kept };
          own.set(key.hash, { entry, dropped });
          return [{ path: key.path, hash: key.hash }, entry] as const;
        });
      return enqueue(() => store?.save(valid));
    },
    read() {
      const files: FileNotes[] = [];
      const dropped: string[] = [];
      for (const subject of subjects.all) {
        const entry = find(subject);
        if (!entry) continue;
        const result = check(subject, entry);
        dropped.push(...(own.get(subject.hash)?.dropped ?? []), ...result.dropped);
        const note = entry.note?.trim() || undefined;
        if (note || result.kept.length > 0) {
          files.push({ path: subject.path, note, annotations: result.kept });
        }
      }
      const summary = hashes.size > 0 ? find({ hash: subjects.summaryHash })?.note : undefined;
      return { notes: { summary: summary?.trim() || undefined, files }, dropped };
    },
  };
}

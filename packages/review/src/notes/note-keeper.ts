import { isDeepStrictEqual } from "node:util";
import { type ChangeNotes, plural, type Snapshot, type SnapshotFile } from "@plandiff/core";
import type { Agent } from "../agent/agent.ts";
import type { NotesStatus } from "../protocol.ts";
import { createNoteBook } from "./note-book.ts";
import { openNoteCache } from "./note-cache.ts";
import { createNoteWriter } from "./note-writer.ts";
import { subjectsOf } from "./subjects.ts";
import { openSummariesFile } from "./summaries-file.ts";

/** Where the notes of a change come from. With neither an agent nor a file, there are none. */
export interface NoteOptions {
  agent?: Agent;
  /** The notes file, in place of the user's cache. */
  summaries?: string;
  isExcluded(file: SnapshotFile): boolean;
  /** Called when the notes or their status may have changed. */
  onChange(): void;
  signal: AbortSignal;
}

/** The notes of a change that keeps changing. */
export interface NoteKeeper {
  /** Takes in the change as it is now. The notes of patches that differ are gone at once. */
  update(snapshot: Snapshot): void;
  /** The same object until something changes. */
  current(): ChangeNotes;
  /** Its errors end with the warnings. */
  status(): NotesStatus;
  /** What went wrong without a failure: notes on lines that were left out, a cache that is of no use. */
  warnings(): string[];
  /** Reads the notes file again, and starts the agent on whatever has become due. */
  reload(): Promise<void>;
  /** Resolves once no agent runs and nothing is being written. */
  settled(): Promise<void>;
}

const maxWarnings = 5;

/** Opens the notes, or throws a `ReviewError` for a notes file that is of no use. */
export async function openNotes(options: NoteOptions): Promise<NoteKeeper> {
  const { agent, summaries, isExcluded, onChange, signal } = options;
  const store =
    summaries === undefined
      ? agent && openNoteCache()
      : await openSummariesFile(summaries, agent !== undefined);
  const book = createNoteBook(store);
  let shown = book.read();
  const refresh = (): void => {
    const next = book.read();
    shown = isDeepStrictEqual(next.notes, shown.notes) ? { ...next, notes: shown.notes } : next;
  };
  const announce = (): void => {
    refresh();
    onChange();
  };
  const writer = agent && createNoteWriter({ agent, book, signal, onChange: announce });

  let loading = Promise.resolve();
  const reload = (): Promise<void> => {
    loading = book.load().then(() => {
      writer?.start();
      announce();
    });
    return loading;
  };
  const trouble = (): string[] => [store?.trouble()].filter((each) => each !== undefined);
  const warnings = (): string[] => {
    const more = shown.dropped.length - maxWarnings;
    const listed = shown.dropped.slice(0, maxWarnings);
    if (more > 0) listed.push(`left out ${plural(more, "more note")} on lines`);
    return summaries === undefined ? [...trouble(), ...listed] : listed;
  };

  return {
    update(snapshot) {
      if (!store) return;
      book.turnTo(subjectsOf(snapshot, isExcluded));
      writer?.follow();
      refresh();
      void reload();
    },
    current: () => shown.notes,
    status: () => ({
      progress: writer?.progress(),
      errors: [...new Set([...(writer?.errors() ?? []), ...trouble(), ...warnings()])],
    }),
    warnings,
    reload: async () => store && reload(),
    async settled() {
      await loading;
      await writer?.settled();
    },
  };
}

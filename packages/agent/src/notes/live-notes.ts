import { isDeepStrictEqual } from "node:util";
import { type ChangeNotes, plural, type Snapshot } from "@plandiff/core";
import type { Agent } from "../agent.ts";
import type { IsExcluded } from "../exclusion.ts";
import { openNoteCache } from "./note-cache.ts";
import { NoteCollection } from "./note-collection.ts";
import { NoteGenerator, type NotesStatus } from "./note-generator.ts";
import { keysOf, noteTargetsOf } from "./note-targets.ts";
import { openSummariesFile } from "./summaries-file.ts";

/** Where the notes on a change come from. With neither an agent nor a file, there are none. */
export interface NoteSources {
  agent?: Agent;
  /** The file that stores the notes, in place of the user's cache. */
  summaries?: string;
  isExcluded: IsExcluded;
}

/** How to follow the notes. */
export interface NoteOptions extends NoteSources {
  /** Called when the notes or their status may have changed. */
  onChange(): void;
  signal: AbortSignal;
}

/** The notes on a change that is still being edited. */
export interface LiveNotes {
  /** Switches to a new snapshot. Notes on patches that have changed disappear at once. */
  update(snapshot: Snapshot): void;
  /** Returns the same object until the notes change. */
  current(): ChangeNotes;
  status(): NotesStatus;
  /** Problems that are not failures: dropped notes, or a cache that cannot be written. */
  warnings(): string[];
  /** Reads the summaries file again, and starts the agent on whatever has become due. */
  reload(): Promise<void>;
  /** Resolves once no agent is running and nothing is being written. */
  settled(): Promise<void>;
}

const maxWarnings = 5;

/** Opens the notes. Throws a `UsageError` if the summaries file cannot be used. */
export async function openNotes(options: NoteOptions): Promise<LiveNotes> {
  const { agent, summaries, isExcluded, onChange, signal } = options;
  const store =
    summaries === undefined
      ? agent && openNoteCache()
      : await openSummariesFile(summaries, agent !== undefined);
  const collection = new NoteCollection(store);
  let shown = collection.read();
  const refresh = (): void => {
    const next = collection.read();
    shown = isDeepStrictEqual(next.notes, shown.notes) ? { ...next, notes: shown.notes } : next;
  };
  const notify = (): void => {
    refresh();
    onChange();
  };
  const generator = agent && new NoteGenerator(agent, collection, signal, notify);

  let loading = Promise.resolve();
  const reload = (): Promise<void> => {
    loading = collection.load().then(() => {
      generator?.start();
      notify();
    });
    return loading;
  };
  const storeErrors = (): string[] => [store?.error()].filter((each) => each !== undefined);
  const warnings = (): string[] => {
    const more = shown.dropped.length - maxWarnings;
    const listed = shown.dropped.slice(0, maxWarnings);
    if (more > 0) listed.push(`left out ${plural(more, "more note")}`);
    return summaries === undefined ? [...storeErrors(), ...listed] : listed;
  };

  return {
    update({ files }) {
      if (!store) return;
      collection.setTargets(noteTargetsOf(files, isExcluded));
      generator?.schedule.setHashes(keysOf(collection.targets).map(({ hash }) => hash));
      refresh();
      void reload();
    },
    current: () => shown.notes,
    status() {
      const { progress, errors = [] } = generator?.status() ?? {};
      return { progress, errors: [...new Set([...errors, ...storeErrors(), ...warnings()])] };
    },
    warnings,
    reload: async () => store && reload(),
    async settled() {
      await loading;
      await generator?.running;
    },
  };
}

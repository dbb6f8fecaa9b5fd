import { plural, quote } from "@plandiff/core";
import type { Agent } from "../agent/agent.ts";
import type { NotesStatus } from "../protocol.ts";
import { askForNotes, askForSummary, takeBatch } from "./ask-agent.ts";
import type { NoteBook } from "./note-book.ts";
import type { EntryKey } from "./note-store.ts";
import { createSchedule } from "./schedule.ts";
import { keysOf, type Subject } from "./subjects.ts";

/** Has an agent write the entries that a book lacks, one call at a time. */
export interface NoteWriter {
  /** Notices that the book has turned to another change. */
  follow(): void;
  /** Starts on what is due, unless it is at work already. */
  start(): void;
  progress(): NotesStatus["progress"];
  /** Why entries are missing. */
  errors(): string[];
  settled(): Promise<void>;
}

interface WriterOptions {
  agent: Agent;
  book: NoteBook;
  signal: AbortSignal;
  onChange(): void;
}

/** One failure may be the batch's fault. After this many in a row, it is the agent's. */
const maxFailuresInARow = 2;

/** A writer that is idle. */
export function createNoteWriter({ agent, book, signal, onChange }: WriterOptions): NoteWriter {
  const schedule = createSchedule();
  let running: Promise<void> | undefined;
  const summaryKey = (): EntryKey => ({ hash: book.subjects().summaryHash });
  const missing = (): Subject[] => book.subjects().included.filter((each) => !book.find(each));
  const dueFiles = (): Subject[] => missing().filter(({ hash }) => schedule.isDue(hash));
  // It waits for every file's first try, and for one note at least.
  const isSummaryDue = (): boolean =>
    !book.find(summaryKey()) &&
    schedule.isDue(summaryKey().hash) &&
    missing().length < book.subjects().included.length &&
    missing().every(({ hash }) => schedule.failure(hash) !== undefined);

  /** Gives the reason if the agent wrote nothing. */
  const writeBatch = async (batch: Subject[]): Promise<string | undefined> => {
    const reply = await askForNotes(agent, batch, signal);
    const written = reply.ok ? reply.value : new Map<Subject, never>();
    const reason = reply.ok ? "the agent's answer had none" : reply.reason;
    if (signal.aborted && !reply.ok) return reason;
    for (const subject of batch) if (!written.has(subject)) schedule.fail(subject.hash, reason);
    if (written.size === 0) return reason;
    await book.add([...written]);
    return undefined;
  };

  const writeSummary = async (): Promise<void> => {
    const key = summaryKey();
    const reply = await askForSummary(agent, book, signal);
    if (reply.ok) await book.add([[key, { note: reply.value, annotations: [] }]]);
    else if (!signal.aborted) schedule.fail(key.hash, reply.reason);
  };

  const run = async (): Promise<void> => {
    for (let failures = 0; !signal.aborted; ) {
      // A person may have written some of the notes since the last call.
      await book.load();
      onChange();
      const batch = takeBatch(dueFiles());
      if (batch.length > 0) {
        const reason = await writeBatch(batch);
        failures = reason === undefined ? 0 : failures + 1;
        if (reason === undefined || signal.aborted || failures < maxFailuresInARow) continue;
        for (const { hash } of dueFiles()) schedule.fail(hash, reason);
        if (isSummaryDue()) schedule.fail(summaryKey().hash, reason);
        return;
      }
      if (!isSummaryDue()) return;
      await writeSummary();
    }
  };

  return {
    follow: () => schedule.follow(keysOf(book.subjects()).map(({ hash }) => hash)),
    start() {
      if (running || signal.aborted || (dueFiles().length === 0 && !isSummaryDue())) return;
      running = run().finally(() => {
        running = undefined;
        onChange();
      });
    },
    progress() {
      const total = book.subjects().included.length;
      return running && { done: total - missing().length, total };
    },
    errors() {
      const byReason = new Map<string, string[]>();
      for (const { hash, path } of missing()) {
        const reason = schedule.failure(hash);
        if (reason !== undefined) byReason.set(reason, [...(byReason.get(reason) ?? []), path]);
      }
      const errors = [...byReason].map(([reason, [first = "", ...rest]]) => {
        const others = rest.length > 0 ? ` and ${plural(rest.length, "other file")}` : "";
        return `no note for ${quote(first)}${others}: ${reason}`;
      });
      const reason = book.find(summaryKey()) ? undefined : schedule.failure(summaryKey().hash);
      return reason === undefined ? errors : [...errors, `no summary: ${reason}`];
    },
    settled: async () => running,
  };
}

import { plural, quote } from "@plandiff/core";
import type { Agent } from "../agent.ts";
import type { NoteCollection } from "./note-collection.ts";
import type { NoteTarget } from "./note-targets.ts";
import { askForNotes, askForSummary, takeBatch } from "./prompts.ts";
import { Schedule } from "./schedule.ts";

/** How the writing of notes is going. */
export interface NotesStatus {
  /** How many files have their note so far. It is absent while no agent is running. */
  progress?: { done: number; total: number };
  /** The current errors of the agent and the store, followed by the warnings. */
  errors: string[];
}

/** One failure may be caused by its batch. After this many in a row, the agent itself is failing. */
const maxConsecutiveFailures = 2;

/** Asks an agent for the notes that a collection lacks, one call at a time. */
export class NoteGenerator {
  readonly schedule = new Schedule();
  /** The work in progress, if any. */
  running?: Promise<void>;

  constructor(
    private readonly agent: Agent,
    private readonly notes: NoteCollection,
    private readonly signal: AbortSignal,
    private readonly onChange: () => void,
  ) {}

  /** Starts on whatever is due, unless it is already running. */
  start(): void {
    if (this.running || this.signal.aborted) return;
    if (this.#dueFiles().length === 0 && !this.#isSummaryDue()) return;
    this.running = this.#run().finally(() => {
      this.running = undefined;
      this.onChange();
    });
  }

  status(): NotesStatus {
    const { included, summaryHash } = this.notes.targets;
    const missing = this.#missingFiles();
    const byReason = new Map<string, string[]>();
    for (const { hash, path } of missing) {
      const reason = this.schedule.lastFailure(hash);
      if (reason !== undefined) byReason.set(reason, [...(byReason.get(reason) ?? []), path]);
    }
    const errors = [...byReason].map(([reason, [first = "", ...rest]]) => {
      const others = rest.length > 0 ? ` and ${plural(rest.length, "other file")}` : "";
      return `no note for ${quote(first)}${others}: ${reason}`;
    });
    const reason = this.schedule.lastFailure(summaryHash);
    if (reason && !this.notes.find({ hash: summaryHash })) errors.push(`no summary: ${reason}`);
    const total = included.length;
    return { progress: this.running && { done: total - missing.length, total }, errors };
  }

  #missingFiles(): NoteTarget[] {
    return this.notes.targets.included.filter((target) => !this.notes.find(target));
  }

  #dueFiles(): NoteTarget[] {
    return this.#missingFiles().filter(({ hash }) => this.schedule.isDue(hash));
  }

  /** The summary waits until every file has been tried once, and at least one has a note. */
  #isSummaryDue(): boolean {
    const { included, summaryHash } = this.notes.targets;
    const missing = this.#missingFiles();
    return (
      !this.notes.find({ hash: summaryHash }) &&
      this.schedule.isDue(summaryHash) &&
      missing.length < included.length &&
      missing.every(({ hash }) => this.schedule.lastFailure(hash) !== undefined)
    );
  }

  async #run(): Promise<void> {
    const { notes, schedule, signal } = this;
    for (let failures = 0; !signal.aborted; ) {
      // A person may have written some of the notes since the last call.
      await notes.load();
      this.onChange();
      const batch = takeBatch(this.#dueFiles());
      if (batch.length === 0) {
        if (!this.#isSummaryDue()) return;
        await this.#writeSummary();
        continue;
      }
      const reason = await this.#writeBatch(batch);
      failures = reason === undefined ? 0 : failures + 1;
      if (reason === undefined || signal.aborted || failures < maxConsecutiveFailures) continue;
      for (const { hash } of this.#dueFiles()) schedule.recordFailure(hash, reason);
      if (this.#isSummaryDue()) schedule.recordFailure(notes.targets.summaryHash, reason);
      return;
    }
  }

  /** Resolves to the reason if the agent wrote no note at all. */
  async #writeBatch(batch: NoteTarget[]): Promise<string | undefined> {
    const reply = await askForNotes(this.agent, batch, this.signal);
    const written = reply.ok ? reply.value : new Map<NoteTarget, never>();
    const reason = reply.ok ? "the agent's answer had none" : reply.reason;
    if (this.signal.aborted && !reply.ok) return reason;
    for (const target of batch) {
      if (!written.has(target)) this.schedule.recordFailure(target.hash, reason);
    }
    if (written.size === 0) return reason;
    await this.notes.add([...written]);
    return undefined;
  }

  async #writeSummary(): Promise<void> {
    const hash = this.notes.targets.summaryHash;
    const reply = await askForSummary(this.agent, this.notes, this.signal);
    if (reply.ok) await this.notes.add([[{ hash }, { note: reply.value, annotations: [] }]]);
    else if (!this.signal.aborted) this.schedule.recordFailure(hash, reply.reason);
  }
}

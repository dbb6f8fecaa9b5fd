import { type AgentSetup, type LiveNotes, reportUsage } from "@plandiff/agent";
import { type ChangeNotes, type Snapshot, titleOf } from "@plandiff/core";
import { createQueue, errorReason } from "@plandiff/system";
import type { ChangeState, ServedSnapshot, StoredSnapshot } from "../protocol.ts";
import { type ChangeNow, changeRevisionOf } from "./change-comments.ts";
import type { WorkView } from "./follow-work.ts";
import type { SnapshotStore } from "./snapshot-file.ts";
import { type ListedFile, listFiles, noteSettings, withNotes } from "./views.ts";

type Captured = { snapshot: Snapshot; warnings: string[]; work?: WorkView };

/** The result of one capture. */
export type Refresh = Captured | { failure: string };

interface View {
  snapshot: Snapshot;
  work?: WorkView;
  notes: ChangeNotes;
  stored: StoredSnapshot;
  files: Map<string, ListedFile>;
}

/** Holds the latest successful capture of a change, and knows whether it is out of date. */
export class FollowedChange {
  #captureError?: string;
  #fileError?: string;
  #cachedView?: View;
  /** Saves and checks take turns, or a check would mistake a write in progress for damage. */
  readonly #enqueue = createQueue();

  constructor(
    private latest: Captured,
    private readonly store: SnapshotStore,
    private readonly notes: LiveNotes,
    private readonly setup: AgentSetup,
  ) {
    notes.update(latest.snapshot);
  }

  update(refresh: Refresh): void {
    this.#captureError = "failure" in refresh ? refresh.failure : undefined;
    if ("failure" in refresh) return;
    const isSame = refresh.snapshot.contentHash === this.latest.snapshot.contentHash;
    this.latest = isSame ? { ...refresh, snapshot: this.latest.snapshot } : refresh;
    if (!isSame) this.notes.update(refresh.snapshot);
  }

  /** Brings the snapshot's file up to date. */
  save(): Promise<void> {
    return this.#enqueue(async () => {
      this.#fileError = await this.store.write(this.view().stored).then(
        () => undefined,
        (error) => `cannot write the snapshot: ${errorReason(error)}`,
      );
    });
  }

  /** Records an error if the snapshot's file has been changed since it was saved. */
  checkFile(): Promise<void> {
    return this.#enqueue(async () => {
      if (await this.store.isIntact()) return;
      this.#fileError ??= "the snapshot's file is missing or damaged";
    });
  }

  state(): Omit<ChangeState, "version"> {
    const { stored, files, notes, work } = this.view();
    const { fingerprint, target, repository, links, summary } = stored;
    return {
      title: work?.title ?? titleOf(stored),
      work: work?.state,
      revision: changeRevisionOf(this.now()).id,
      trouble: this.#captureError ?? this.#fileError,
      ...{ fingerprint, target, repository, links, summary },
      warnings: this.latest.warnings,
      files: [...files.values()].map(({ entry }) => entry),
      notes: { ...noteSettings(this.setup), ...this.notes.status(), summary: notes.summary },
      usage: reportUsage(this.setup.agent?.calls),
    };
  }

  /** The change as its comments see it. */
  now(): ChangeNow {
    const { snapshot, files, work } = this.view();
    return { snapshot, files, work, error: this.#captureError };
  }

  served(): ServedSnapshot {
    return { ...this.view().stored, usage: reportUsage(this.setup.agent?.calls) };
  }

  /** The snapshot with its notes. It is cached, because building it hashes every patch. */
  view(): View {
    const [{ snapshot, work }, notes] = [this.latest, this.notes.current()];
    const cached = this.#cachedView;
    if (cached?.snapshot === snapshot && cached.notes === notes && cached.work === work)
      return cached;
    const stored = withNotes(snapshot, notes, this.setup);
    this.#cachedView = { snapshot, work, notes, stored, files: work?.files ?? listFiles(stored) };
    return this.#cachedView;
  }
}

import { type Agent, type LiveNotes, reportUsage } from "@plandiff/agent";
import { type Snapshot, type SnapshotFile, titleOf } from "@plandiff/core";
import { createQueue, errorReason } from "@plandiff/system";
import type { ChangeState, NoteSettings, ServedSnapshot } from "../protocol.ts";
import type { SnapshotStore } from "./snapshot-file.ts";
import { type ListedFile, listFiles, withNotes } from "./views.ts";

/** What one capture gave: a snapshot with what it skipped, or why it failed. */
export type Refresh = { snapshot: Snapshot; warnings: string[] } | { failure: string };

/** What a change's state is put together from. */
export interface Parts {
  store: SnapshotStore;
  notes: LiveNotes;
  settings: NoteSettings;
  agent?: Agent;
  isExcluded(file: SnapshotFile): boolean;
}

/** The last good snapshot of a change, and whether it is current. */
export interface FollowedChange {
  /** Takes in a capture. */
  accept(refresh: Refresh): void;
  /** Brings the snapshot's file up to date. */
  save(): Promise<void>;
  /** Notices if the snapshot's file has been damaged since. */
  inspect(): Promise<void>;
  state(): Omit<ChangeState, "version">;
  served(): ServedSnapshot;
  file(id: string): ListedFile | undefined;
}

/** Starts from a capture that worked. */
export function followChange(
  first: Exclude<Refresh, { failure: string }>,
  { store, notes, settings, agent, isExcluded }: Parts,
): FollowedChange {
  let good = first;
  let captureTrouble: string | undefined;
  let fileTrouble: string | undefined;
  notes.update(first.snapshot);

  // Hashing every patch is the costly part, so it waits until the change or its notes differ.
  const build = () => {
    const written = notes.current();
    const stored = withNotes(good.snapshot, { ...settings, ...written }, isExcluded);
    return { snapshot: good.snapshot, written, stored, files: listFiles(stored) };
  };
  let built = build();
  const view = (): typeof built => {
    if (built.snapshot !== good.snapshot || built.written !== notes.current()) built = build();
    return built;
  };
  const usage = (): ServedSnapshot["usage"] => reportUsage(agent?.calls);

  // One at a time, or an inspection would take a write that is under way for damage.
  const enqueue = createQueue();

  return {
    accept(refresh) {
      captureTrouble = "failure" in refresh ? refresh.failure : undefined;
      if ("failure" in refresh) return;
      const isSame = refresh.snapshot.contentHash === good.snapshot.contentHash;
      good = isSame ? { ...refresh, snapshot: good.snapshot } : refresh;
      if (!isSame) notes.update(good.snapshot);
    },
    save: () =>
      enqueue(async () => {
        fileTrouble = await store.write(view().stored).then(
          () => undefined,
          (error: Error) => `cannot write the snapshot: ${errorReason(error)}`,
        );
      }),
    inspect: () =>
      enqueue(async () => {
        if (!(await store.isIntact())) fileTrouble ??= "the snapshot's file is missing or damaged";
      }),
    state() {
      const { stored, files, written } = view();
      const { fingerprint, target, repository, links, summary } = stored;
      return {
        title: titleOf(stored),
        trouble: captureTrouble ?? fileTrouble,
        fingerprint,
        target,
        repository,
        links,
        summary,
        warnings: good.warnings,
        files: [...files.values()].map(({ entry }) => entry),
        notes: { ...settings, ...notes.status(), summary: written.summary },
        usage: usage(),
      };
    },
    served: () => ({ ...view().stored, usage: usage() }),
    file: (id) => view().files.get(id),
  };
}

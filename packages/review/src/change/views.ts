import { createHash } from "node:crypto";
import { excludedPaths } from "@plandiff/agent";
import type { ChangeNotes, FileNotes, Snapshot, SnapshotFile } from "@plandiff/core";
import type { FileEntry, NoteSettings, StoredSnapshot } from "../protocol.ts";

/** A hash of some values, in hex. */
export function hashOf(...values: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(values)).digest("hex");
}

/** A capture's snapshot with what a review adds to it. */
export function withNotes(
  snapshot: Snapshot,
  notes: NoteSettings & ChangeNotes,
  isExcluded: (file: SnapshotFile) => boolean,
): StoredSnapshot {
  const excluded = excludedPaths(snapshot.files, isExcluded);
  const files = snapshot.files.map((file) => ({ ...file, agentExcluded: excluded.has(file.path) }));
  return {
    ...snapshot,
    contentHash: hashOf(
      snapshot.contentHash,
      notes,
      files.map((file) => file.agentExcluded),
    ),
    fingerprint: snapshot.contentHash,
    files,
    notes,
  };
}

/** A file as the page lists it, and what it takes to render it. */
export interface ListedFile {
  entry: FileEntry;
  file: SnapshotFile;
  notes?: FileNotes;
}

/** Each file of a snapshot, by its id. */
export function listFiles({ files, notes }: StoredSnapshot): Map<string, ListedFile> {
  const notesByPath = new Map(notes.files.map((each) => [each.path, each]));
  const listed = new Map<string, ListedFile>();
  for (const file of files) {
    const { path, oldPath, status, added, removed, binary, agentExcluded } = file;
    const own = notesByPath.get(path);
    let id = hashOf(path).slice(0, 16);
    // A series of patches can change one path more than once.
    while (listed.has(id)) id = hashOf(id).slice(0, 16);
    const entry: FileEntry = {
      id,
      key: hashOf(file.patch, own?.annotations ?? []).slice(0, 16),
      path,
      oldPath,
      status,
      added,
      removed,
      binary,
      agentExcluded,
      note: own?.note,
      lineNotes: own?.annotations.length ?? 0,
    };
    listed.set(id, { entry, file, notes: own });
  }
  return listed;
}

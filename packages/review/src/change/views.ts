import type { AgentSetup } from "@plandiff/agent";
import type { ChangeNotes, FileNotes, Snapshot, SnapshotFile } from "@plandiff/core";
import { matchingPaths } from "@plandiff/core";
import { diffTraits, figureKey } from "@plandiff/html";
import { hashOf } from "../hash.ts";
import type { FileEntry, NoteSettings, StoredSnapshot } from "../protocol.ts";

/** The agent's settings, as the page and the stored snapshot show them. */
export function noteSettings({ agent }: AgentSetup): NoteSettings {
  const { name, fast = false } = agent?.settings ?? {};
  return { agent: name, fast, accessMode: agent?.accessMode ?? "snapshot-only" };
}

/** Adds the notes and the agent's settings to a captured snapshot. */
export function withNotes(
  snapshot: Snapshot,
  written: ChangeNotes,
  setup: AgentSetup,
): StoredSnapshot {
  const notes = { ...noteSettings(setup), ...written };
  const excluded = matchingPaths(snapshot.files, setup.isExcluded);
  const files = snapshot.files.map((file) => ({ ...file, agentExcluded: excluded.has(file.path) }));
  const exclusions = files.map((file) => file.agentExcluded);
  const contentHash = hashOf(snapshot.contentHash, notes, exclusions);
  return { ...snapshot, contentHash, fingerprint: snapshot.contentHash, files, notes };
}

/** A file's entry in the page's list, with the data needed to render its diff. */
export interface ListedFile {
  entry: FileEntry;
  file: SnapshotFile;
  notes?: FileNotes;
}

/** The lines of a patch's hunks, each with its marker. */
function hunkLines(patch: string): string[] {
  const start = patch.indexOf("\n@@ ");
  return start === -1
    ? []
    : patch
        .slice(start)
        .split("\n")
        .filter((line) => /^[-+ \\]/.test(line));
}

/** Each file of a snapshot, by its id. */
export function listFiles({ files, notes }: StoredSnapshot): Map<string, ListedFile> {
  const notesByPath = new Map(notes.files.map((each) => [each.path, each]));
  const listed = new Map<string, ListedFile>();
  for (const file of files) {
    const { path, oldPath, status, added, removed, binary, agentExcluded } = file;
    const fileNotes = notesByPath.get(path);
    let id = hashOf(path).slice(0, 16);
    // A series of patches can change one path more than once.
    while (listed.has(id)) id = hashOf(id).slice(0, 16);
    const lines = hunkLines(file.patch);
    // The patch of a binary file has no lines that could tell one version from another.
    const rest = [id, status, oldPath, file.oldMode, file.newMode, binary && file.patch];
    const entry: FileEntry = {
      id,
      anchor: `${figureKey(path)}-${id.slice(0, 6)}`,
      rows: lines.length + 1,
      ...diffTraits(path, lines, rest),
      key: hashOf(file.patch, fileNotes?.annotations ?? []).slice(0, 16),
      linesKey: hashOf(lines).slice(0, 16),
      path,
      oldPath,
      status,
      added,
      removed,
      binary,
      agentExcluded,
      note: fileNotes?.note,
      lineNotes: fileNotes?.annotations.length ?? 0,
    };
    listed.set(id, { entry, file, notes: fileNotes });
  }
  return listed;
}

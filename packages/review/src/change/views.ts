import type { AgentSetup } from "@plandiff/agent";
import type { ChangeNotes, FileDiff, FileNotes, Snapshot, SnapshotFile } from "@plandiff/core";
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
  // A push or a new branch changes the snapshot, and leaves the change as it is.
  const fingerprint = hashOf(files.map(({ patch }) => patch));
  return { ...snapshot, contentHash, fingerprint, files, notes };
}

/** A file's entry in the page's list, with the data needed to render its diff. */
export interface ListedFile {
  entry: FileEntry;
  file: SnapshotFile;
  notes?: FileNotes;
  /** What the id of each of its figures starts with. */
  figure: string;
  /** Stands in for the file's patch. A plan's diff may lack what a patch needs. */
  diff?: FileDiff;
  /** The captured file whose text is around its lines, if there is one. */
  surroundedBy?: SnapshotFile;
}

/** The lines of a patch's hunks, each with its marker. */
function hunkLines(patch: string): string[] {
  const start = patch.search(/(?<=^\+\+\+ .*)\n/m);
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
    let id = hashOf(file.path).slice(0, 16);
    // A series of patches can change one path more than once.
    while (listed.has(id)) id = hashOf(id).slice(0, 16);
    listed.set(id, listFile(file, id, notesByPath.get(file.path)));
  }
  return listed;
}

/** One file of the page. The ids of its lines are made from `name`. */
export function listFile(
  file: SnapshotFile & { agentExcluded?: boolean },
  id: string,
  notes?: FileNotes,
  name = file.path,
): ListedFile {
  const { path, oldPath, status, added, removed, binary, agentExcluded = false } = file;
  const lines = hunkLines(file.patch);
  const figure = figureKey(name);
  // The patch of a binary file has no lines that could tell one version from another.
  const rest = [id, status, oldPath, file.oldMode, file.newMode, binary && file.patch];
  const entry: FileEntry = {
    id,
    anchor: `${figure}-${id.slice(0, 6)}`,
    rows: lines.length + 1,
    ...diffTraits(path, lines, rest),
    key: hashOf(file.patch, notes?.annotations ?? []).slice(0, 16),
    linesKey: hashOf(lines).slice(0, 16),
    ...{ path, oldPath, status, added, removed, binary, agentExcluded },
    note: notes?.note,
    lineNotes: notes?.annotations.length ?? 0,
  };
  return { entry, file, notes, figure, surroundedBy: file };
}

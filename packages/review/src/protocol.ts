// What the server and the page say to each other. Every route needs the access token.
//
//   GET    /api/events      server-sent `update` and `chat` events, which say only what to fetch
//                           and `alive` every two seconds
//   GET    /api/state       ChangeState or PlanState; 204 if `?after=` names its version
//   GET    /api/snapshot    ServedSnapshot
//   GET    /api/files/:id   FileMarkup; `?context=START:END,…` adds lines from its gaps
//   GET    /api/chat        ChatState; 204 likewise
//   POST   /api/chat        Question → 202 with the Thread
//   DELETE /api/chat/:id    stops that thread's answer
//
// The routes for comments are in comments/protocol.ts. A refusal is `{ "error": "…" }`.

import type { AccessMode, AgentName, NotesStatus, UsageReport } from "@plandiff/agent";
import type { Work, WorkGroup } from "@plandiff/api";
import type { ChangeNotes, Snapshot, SnapshotFile } from "@plandiff/core";
import type { Gap, LineRun } from "@plandiff/diff";
import type { DiffTraits } from "@plandiff/html";

export type { WorkGroup };

/** A reply that can be out of date. One with a higher version is newer. */
export interface Versioned {
  version: number;
}

/** Who writes the notes, and how. */
export interface NoteSettings {
  /** Absent if the notes come only from a file. */
  agent?: AgentName;
  fast: boolean;
  accessMode: AccessMode;
}

/** A snapshot as the review writes it to its file. */
export interface StoredSnapshot extends Snapshot {
  /** The content hash of the change alone. `contentHash` covers the notes too. */
  fingerprint: string;
  files: (SnapshotFile & { agentExcluded: boolean })[];
  notes: NoteSettings & ChangeNotes;
}

/** A snapshot as `/api/snapshot` returns it. */
export interface ServedSnapshot extends StoredSnapshot {
  usage: UsageReport;
}

/** A file in the list, without its diff. */
export interface FileEntry
  extends DiffTraits,
    Pick<SnapshotFile, "path" | "oldPath" | "status" | "added" | "removed" | "binary"> {
  /** Stays the same for a path. */
  id: string;
  /** The id of its place on the page. Links to its lines start as this does. */
  anchor: string;
  /** How many lines its diff has, for the height of its placeholder. */
  rows: number;
  /** Changes whenever the file's markup does. */
  key: string;
  /** A hash of its diff's lines alone, by which a new file is known under another name. */
  linesKey: string;
  agentExcluded: boolean;
  note?: string;
  /** How many notes its lines have. */
  lineNotes: number;
  /** Beside a plan, the heading that it stands under. */
  group?: WorkGroup;
  /** What its diff is, where the heading does not say it all. */
  remark?: string;
  /** Which of the plan's passages names it. */
  passage?: number;
}

/** A section of a plan, as its source text. */
export interface PlanPassage {
  heading: string;
  line: number;
  text: string;
}

/** The plan that a change is shown beside. */
export interface WorkState
  extends Pick<
    Work,
    "standing" | "approvers" | "requesters" | "isRepaired" | "isAmended" | "isFlawed"
  > {
  name: string;
  /** As the user named it. If it has moved on, the change starts at the merge base. */
  base: string;
  hasBaseMoved: boolean;
  passages: PlanPassage[];
  unfulfilled: { letter: "A" | "M" | "D"; path: string; note?: string; passage?: number }[];
}

/** All that the page shows of a change, except the diffs. */
export interface ChangeState
  extends Versioned,
    Pick<StoredSnapshot, "fingerprint" | "target" | "repository" | "links" | "summary"> {
  title: string;
  /** What a verdict on this page is for. */
  revision: string;
  /** Why the latest refresh failed. The other fields then describe the last good snapshot. */
  trouble?: string;
  /** What the capture skipped. */
  warnings: string[];
  files: FileEntry[];
  work?: WorkState;
  notes: NoteSettings & NotesStatus & { summary?: string };
  usage: UsageReport;
}

/** A file's diff, rendered. */
export interface FileMarkup {
  key: string;
  html: string;
  /** The lines that it leaves out, and that can be asked for. */
  gaps: Gap[];
  /** Its lines that are context which the reader asked for, and no part of the diff. */
  extra?: LineRun[];
}

/** What a thread is about. */
export type Scope = { type: "review" } | { type: "file"; path: string };

/** A question, which either starts a thread about a scope or continues a thread. */
export type Question = { question: string } & ({ scope: Scope } | { threadId: string });

/** What did not fit in a question's prompt. */
export interface Omitted {
  /** How many files' diffs were cut or left out. */
  files: number;
  /** How many of the thread's earlier turns were left out. */
  turns: number;
}

/** A question and its outcome. */
export type Turn = { question: string; omitted?: Omitted } & (
  | { status: "answering" | "cancelled" }
  | { status: "answered"; answer: string }
  | { status: "failed"; error: string }
);

/** A conversation about one version of the change, identified by its fingerprint. */
export interface Thread {
  id: string;
  scope: Scope;
  fingerprint: string;
  /**
   * Whether the change has been edited since. A stale thread is kept, but takes no more questions.
   */
  stale: boolean;
  turns: Turn[];
}

/** Every thread, oldest first. */
export interface ChatState extends Versioned {
  threads: Thread[];
  /** Why no question can be asked now. */
  blocked?: string;
}

import type { Subject, Thread, Verdict, VerdictSummary } from "@plandiff/comments";
import type { DiffLine } from "@plandiff/core";

/** A line, and the index of its hunk. */
export type MailedLine = DiffLine & { hunk?: number };

/** What a page that is reviewed with no server is built with. */
export interface MailedData {
  /** The plan's file name. */
  name: string;
  /** Tells this text of this plan from any other. A browser keeps the reviewer's work under it. */
  key: string;
  /** What a verdict on this page is for. */
  reviewed: Pick<Verdict, "text" | "base">;
  subject: Omit<Subject, "diffs"> & {
    diffs: { id: string; path: string; oldPath?: string; lines: MailedLine[] }[];
  };
  threads: Thread[];
  /** The verdicts so far. Their texts are left out. */
  verdicts: Verdict[];
  /** How each reviewer's latest stands to this text. */
  standing: VerdictSummary[];
  cannotApprove?: string;
}

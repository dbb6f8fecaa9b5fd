import type { LineRange } from "./file-diff.ts";

/** A note on some lines that a diff shows. */
export interface LineNote extends LineRange {
  text: string;
}

/** What is said about one file of a change. */
export interface FileNotes {
  path: string;
  note?: string;
  annotations: LineNote[];
}

/** What is said about a change. All of it is plain text that nobody vouches for. */
export interface ChangeNotes {
  summary?: string;
  files: FileNotes[];
}

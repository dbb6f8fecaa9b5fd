/** A line of a file. */
export interface TextLine {
  /** The line without its marker and without its line ending. */
  text: string;
  /** The line ends in CRLF. */
  cr?: true;
  /** The line is the last of its file and has no line ending. */
  noNewline?: true;
}

/** One line of a hunk. It has a number on each side that shows it, unless its hunk has no header. */
export type DiffLine = TextLine &
  (
    | { kind: "context"; oldLine?: number; newLine?: number }
    | { kind: "remove"; oldLine?: number; newLine?: never }
    | { kind: "add"; oldLine?: never; newLine?: number }
  );

/** The `@@ -oldStart,oldCount +newStart,newCount @@ section` line. */
export interface HunkHeader {
  oldStart: number;
  oldCount: number;
  newStart: number;
  newCount: number;
  section: string;
}

/** A run of changed lines and their context. A headerless diff has one hunk, with no header. */
export interface Hunk {
  header?: HunkHeader;
  lines: DiffLine[];
}

/** What happened to a file. A change of mode alone is `modified`. */
export type FileStatus = "added" | "deleted" | "modified" | "renamed" | "copied";

/** The change to one file. Paths and modes are present where the text names them. */
export interface FileDiff {
  status: FileStatus;
  oldPath?: string;
  newPath?: string;
  oldMode?: string;
  newMode?: string;
  binary: boolean;
  /** The `index` line and the payload of `git diff --binary`, which `git apply` needs. */
  binaryPatch?: string;
  /** Present if the file is known not to be UTF-8. Each character then stands for one byte. */
  encoding?: "latin1";
  added: number;
  removed: number;
  hunks: Hunk[];
}

/** The file before the change, or after it. */
export type Side = "old" | "new";

/** The lines that an annotation covers, both ends included. */
export interface LineRange {
  side: Side;
  start: number;
  end: number;
}

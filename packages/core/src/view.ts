import type { DiffLine, FileDiff, HunkHeader, LineRange } from "./file-diff.ts";

/** The kinds of syntax token. A span's style is an index into this list. */
export const tokenKinds = [
  "plain",
  "keyword",
  "string",
  "comment",
  "constant",
  "function",
  "type",
  "tag",
] as const;

/** Added to a span's style when the span lies in a changed word. */
export const changedWord = 8;

/** A line, ready to draw. */
export type ViewLine = DiffLine & {
  /**
   * Flat pairs of end offset and style that cover `text`; absent for an all-plain line.
   * The encoding is private to plandiff's own components.
   * @internal
   */
  spans?: number[];
  /** The line resembles one on the other side. The nth such removed line goes with the nth added. */
  paired?: true;
  /** The fence of a snippet marks the line. */
  marked?: true;
};

interface View {
  /** Unique on the page and the same in every build: `<content key>-<plan key>`. */
  id: string;
  showLineNumbers: boolean;
  /** In authored order. The body of annotation `n` arrives in the slot `note<n>`. */
  annotations: LineRange[];
}

/**
 * All that is needed to draw a diff, as plain JSON.
 * @public
 */
export interface DiffView
  extends View,
    Omit<FileDiff, "hunks" | "newPath" | "binaryPatch" | "encoding"> {
  type: "diff";
  file: string;
  /** Diffs with the same revision switch between unified and split together. */
  revision: string;
  showLineCounts: boolean;
  /** The text that goes before the first hunk in a patch that git can apply, if there is one. */
  patchHeader?: string;
  hunks: { header?: HunkHeader; lines: ViewLine[] }[];
}

/**
 * All that is needed to draw a snippet, as plain JSON. Its lines are context with a `newLine`.
 * @public
 */
export interface SnippetView extends View {
  type: "snippet";
  file?: string;
  lines: ViewLine[];
}

/** An entry of a list of files, ready to draw. */
export interface EntryView {
  /** Unique on the page, as the id of a diff is. */
  id: string;
  /** A path or a pattern, as it was written. */
  path: string;
  /** What the plan promises. Without one, it only allows a change. */
  status?: "added" | "modified" | "deleted";
  note?: string;
}

/**
 * All that is needed to draw a list of files, as plain JSON.
 * @public
 */
export interface ListView {
  type: "list";
  id: string;
  entries: EntryView[];
}

/** A longer line is shown whole, with no colour and no word marks. */
export const maxColoredLength = 1000;

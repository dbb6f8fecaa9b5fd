import type { DiffLine } from "@plandiff/core";
import type { HunkLayout } from "@plandiff/diff";
import { type DiffBlock, fenceLineOf } from "@plandiff/plan";

/** A line of a hunk, with all that its author typed on it, which includes any marker. */
export type TypedLine = DiffLine & { typed: string };

/** A hunk as its author typed it. */
export interface TypedHunk {
  /** The index in the file at which its header puts it. */
  stated?: number;
  /** The text after `@@`. */
  section: string;
  lines: TypedLine[];
  /** It is the part of a hunk below a line that leaves code out. */
  followsElision?: boolean;
}

/** A hunk, and the index in the file at which its old side starts. */
export interface PlacedHunk extends TypedHunk {
  at: number;
}

/** A diff's hunks as they were typed. There are none if the fence also holds something else. */
export function typedHunks({ diff, layout, fence }: DiffBlock): TypedHunk[] | undefined {
  const fenceLines = fence.text.split("\n").map((line) => line.replace(/\r$/, ""));
  const unread = [...fenceLines];
  const take = (fenceLine: number): string => {
    unread[fenceLine - 1] = "";
    return fenceLines[fenceLine - 1] ?? "";
  };
  const hunks = diff.hunks.map((hunk, index): TypedHunk => {
    const place = layout[index] as HunkLayout;
    const { header } = hunk;
    const headerLine = place.header === undefined ? "" : take(place.header);
    const lines = hunk.lines.map((line, at) => {
      const fenceLine = fenceLineOf(hunk, place, at);
      if (line.noNewline) take(fenceLine + 1);
      return { ...line, typed: take(fenceLine) };
    });
    return {
      stated: header && header.oldStart - Math.min(1, header.oldCount),
      section: (header?.section ?? sectionOf(headerLine)).trim(),
      lines,
    };
  });
  const first = layout[0]?.header ?? layout[0]?.body ?? fenceLines.length;
  return unread.slice(first - 1).every((line) => line === "") ? hunks : undefined;
}

/** The words of an `@@` line that is no header, as in `@@ ... @@ class Order` or `@@ def save`. */
function sectionOf(line: string): string {
  return line.replace(/^@@(?:[-+,\d\s.…]*(?:@@|$))?/, "").replace(/@@\s*$/, "");
}

/** Whether a line of context was typed with no space before it. */
export function isUnmarked({ typed, text }: TypedLine): boolean {
  return typed === text && text.trim() !== "";
}

/** Whether a line is context with nothing to see on it. */
export function isBlankContext(line: DiffLine | undefined): boolean {
  return line?.kind === "context" && line.text.trim() === "";
}

/** Whether a hunk adds or removes anything. */
export function hasChanges({ lines }: { lines: readonly DiffLine[] }): boolean {
  return lines.some(({ kind }) => kind !== "context");
}

import { type LineNote, type LineRange, quote } from "@plandiff/core";
import { parsePatch, sideLines } from "@plandiff/diff";
import type { NoteTarget } from "./note-targets.ts";

/** Formats a range as in an Annotation's `lines` attribute. */
export function formatRange({ start, end }: LineRange): string {
  return start === end ? `${start}` : `${start}-${end}`;
}

/** Keeps the notes whose lines the diff shows, and returns a message for each of the others. */
export function checkLineNotes(
  { path, files }: NoteTarget,
  notes: readonly LineNote[],
): { kept: LineNote[]; dropped: string[] } {
  const kept: LineNote[] = [];
  const dropped: string[] = [];
  if (notes.length === 0) return { kept, dropped };
  const lines = files.flatMap(({ patch }) => {
    const parsed = parsePatch(patch);
    return parsed.ok
      ? parsed.files.flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.lines))
      : [];
  });
  const shown = {
    old: new Set(sideLines(lines, "old").map(({ oldLine }) => oldLine)),
    new: new Set(sideLines(lines, "new").map(({ newLine }) => newLine)),
  };
  const problemWith = ({ side, start, end }: LineRange): string | undefined => {
    if (files.length > 1) return "several patches change that file";
    if (end < start) return "the range runs backwards";
    for (let line = start; line <= end; line++) {
      if (!shown[side].has(line)) return `the diff does not show line ${line} on the ${side} side`;
    }
    return undefined;
  };
  for (const note of notes.filter(({ text }) => text.trim() !== "")) {
    const problem = problemWith(note);
    if (problem)
      dropped.push(`left out the note on ${quote(path)}:${formatRange(note)}: ${problem}`);
    else kept.push(note);
  }
  return { kept, dropped };
}

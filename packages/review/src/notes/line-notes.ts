import { type LineNote, type LineRange, quote } from "@plandiff/core";
import { parsePatch, sideLines } from "@plandiff/diff";
import type { Subject } from "./subjects.ts";

/** A range as an Annotation's `lines` writes it. */
export function linesOf({ start, end }: LineRange): string {
  return start === end ? `${start}` : `${start}-${end}`;
}

/** Keeps the notes whose every line the diff shows on their side, and says why the rest went. */
export function checkLineNotes(
  { path, files }: Subject,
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
  const faultOf = ({ side, start, end }: LineRange): string | undefined => {
    if (files.length > 1) return "several patches change that file";
    if (end < start) return "the range runs backwards";
    for (let line = start; line <= end; line++) {
      if (!shown[side].has(line)) return `the diff does not show line ${line} on the ${side} side`;
    }
    return undefined;
  };
  for (const note of notes.filter(({ text }) => text.trim() !== "")) {
    const fault = faultOf(note);
    if (fault) dropped.push(`left out the note on ${quote(path)}:${linesOf(note)}: ${fault}`);
    else kept.push(note);
  }
  return { kept, dropped };
}

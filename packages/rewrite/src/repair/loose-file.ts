import type { DiffLine } from "@plandiff/core";
import {
  emptyFile,
  findLines,
  matchesAt,
  type Search,
  type TextFile,
  withoutSpace,
} from "@plandiff/verify";

/**
 * A file in which lines are found although they are slightly misquoted. Context may differ in white
 * space, quotes and semicolons. A changed line may differ in white space alone.
 */
export interface LooseFile {
  file: TextFile;
  has(text: string): boolean;
  fitsAt(lines: readonly DiffLine[], at: number): boolean;
  /** Each place at which the lines fit, or nothing if there are too many to choose from. */
  find(lines: readonly DiffLine[]): number[] | undefined;
}

const maxPlaces = 1000;

function looseText(text: string): string {
  return text.replace(/[\s;]+/g, "").replace(/['`]/g, '"');
}

/** Prepares a file for loose searches. */
export function toLooseFile(file: TextFile): LooseFile {
  const texts = file.lines.map(({ text }) => looseText(text));
  const known = new Set(texts);
  const plain: TextFile = { ...emptyFile(), lines: texts.map((text) => ({ text })) };
  const searchFor = (lines: readonly DiffLine[]): Search => ({
    file: plain,
    wanted: lines.map(({ text }) => ({ text: looseText(text) })),
    strictness: { bom: false, openEnd: false, endings: false },
  });
  const hasChangedLines = (lines: readonly DiffLine[], at: number): boolean =>
    lines.every(
      ({ kind, text }, index) =>
        kind === "context" ||
        withoutSpace(text) === withoutSpace(file.lines[at + index]?.text ?? ""),
    );

  return {
    file,
    has: (text) => known.has(looseText(text)),
    fitsAt: (lines, at) => matchesAt(searchFor(lines), at) && hasChangedLines(lines, at),
    find(lines) {
      const places: number[] = [];
      for (const at of findLines(searchFor(lines))) {
        if (places.push(at) > maxPlaces) return undefined;
      }
      return places.filter((at) => hasChangedLines(lines, at));
    },
  };
}

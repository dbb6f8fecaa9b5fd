import type { DiffLine, Hunk } from "@plandiff/core";
import { rawLines, toTextLine } from "../text-lines.ts";
import { commonLines } from "./common-lines.ts";
import { type Changed, slideRuns } from "./slide.ts";

const context = 3;

/** A range of old lines and the new lines that replace it, by index. The ends are exclusive. */
interface Replacement {
  oldStart: number;
  oldEnd: number;
  newStart: number;
  newEnd: number;
}

/** The hunks that turn one text into another, with three lines of context. Its time is bounded. */
export function diffTexts(oldText: string, newText: string): Hunk[] {
  if (oldText === newText) return [];
  const old = rawLines(oldText);
  const next = rawLines(newText);
  const groups: Replacement[][] = [];
  for (const replacement of replacements(old, next)) {
    const group = groups.at(-1);
    const previous = group?.at(-1);
    if (previous && replacement.oldStart - previous.oldEnd <= 2 * context) group?.push(replacement);
    else groups.push([replacement]);
  }
  return groups.map((group) => toHunk(group, old, next));
}

/** For each old line, the index of the new line that a diff keeps it as, or -1. */
export function matchLines(old: readonly string[], next: readonly string[]): Int32Array {
  const { removed, added } = changedLines(old, next);
  let last = -1;
  return Int32Array.from(removed, (isRemoved) => {
    if (isRemoved) return -1;
    last = added.indexOf(0, last + 1);
    return last;
  });
}

function changedLines(
  old: readonly string[],
  next: readonly string[],
): Record<"removed" | "added", Changed> {
  const removed = new Uint8Array(old.length).fill(1);
  const added = new Uint8Array(next.length).fill(1);
  commonLines(old, next).forEach((j, i) => {
    if (j >= 0) removed[i] = added[j] = 0;
  });
  slideRuns(old, removed, added);
  slideRuns(next, added, removed);
  return { removed, added };
}

function replacements(old: readonly string[], next: readonly string[]): Replacement[] {
  const { removed, added } = changedLines(old, next);
  const found: Replacement[] = [];
  for (let i = 0, j = 0; i < old.length || j < next.length; i++, j++) {
    const [oldStart, newStart] = [i, j];
    while (removed[i]) i++;
    while (added[j]) j++;
    if (i > oldStart || j > newStart) found.push({ oldStart, oldEnd: i, newStart, newEnd: j });
  }
  return found;
}

function toHunk(group: readonly Replacement[], old: string[], next: string[]): Hunk {
  const first = group[0] as Replacement;
  const above = Math.min(context, first.oldStart);
  const [oldTop, newTop] = [first.oldStart - above, first.newStart - above];
  let [i, j] = [oldTop, newTop];
  const lines: DiffLine[] = [];
  const keepUpTo = (end: number): void => {
    while (i < end) {
      lines.push({ kind: "context", ...toTextLine(old[i] ?? ""), oldLine: ++i, newLine: ++j });
    }
  };
  for (const { oldStart, oldEnd, newEnd } of group) {
    keepUpTo(oldStart);
    while (i < oldEnd) lines.push({ kind: "remove", ...toTextLine(old[i] ?? ""), oldLine: ++i });
    while (j < newEnd) lines.push({ kind: "add", ...toTextLine(next[j] ?? ""), newLine: ++j });
  }
  keepUpTo(Math.min(old.length, i + context));

  const [oldCount, newCount] = [i - oldTop, j - newTop];
  const oldStart = oldTop + Math.min(1, oldCount);
  const newStart = newTop + Math.min(1, newCount);
  return { header: { oldStart, oldCount, newStart, newCount, section: "" }, lines };
}

import type { DiffLine, Hunk, Side, TextLine } from "@plandiff/core";
import { addSections, compareFiles, joinLines, sideLines } from "@plandiff/diff";
import type { Range } from "./line-map.ts";

const context = 3;

/** Lines that a diff should show, as long as a change is no more than `reach` lines from them. */
export interface WantedLines extends Range {
  side: Side;
  reach: number;
}

/** The hunks that turn some lines into others, with enough context to show the wanted lines. */
export function buildHunks(
  old: readonly TextLine[],
  next: readonly TextLine[],
  wanted: readonly WantedLines[],
): Hunk[] {
  const oldText = joinLines(old);
  const rows = withAllContext(
    compareFiles({ text: oldText }, { text: joinLines(next) }).hunks,
    old,
  );
  const changed = rows.flatMap(({ kind }, index) => (kind === "context" ? [] : index));
  const shown = new Uint8Array(rows.length);
  for (const row of changed) shown.fill(1, Math.max(0, row - context), row + context + 1);
  for (const { side, start, end, reach } of wanted) {
    const rowOf = (line: number): number => rows.findIndex((row) => row[`${side}Line`] === line);
    const [first, last] = [rowOf(start + 1), rowOf(end)];
    const above = changed.findLast((row) => row <= last) ?? Number.NEGATIVE_INFINITY;
    const below = changed.find((row) => row > last) ?? Number.POSITIVE_INFINITY;
    if (Math.min(first - above, below - last) > reach) continue;
    if (first - above <= below - last) shown.fill(1, Math.min(first, above), last + 1);
    else shown.fill(1, first, below);
  }

  const hunks: Hunk[] = [];
  for (let start = shown.indexOf(1); start >= 0; ) {
    const gap = shown.indexOf(0, start);
    const end = gap < 0 ? rows.length : gap;
    hunks.push(numbered(rows.slice(start, end)));
    start = shown.indexOf(1, end);
  }
  return withSections(hunks, oldText);
}

/** Every line of both versions of a file, as one hunk would show them. */
function withAllContext(hunks: readonly Hunk[], old: readonly TextLine[]): DiffLine[] {
  const rows: DiffLine[] = [];
  let [oldLine, newLine] = [0, 0];
  const keepUpTo = (end: number): void => {
    for (const line of old.slice(oldLine, Math.max(0, end))) {
      rows.push({ ...line, kind: "context", oldLine: ++oldLine, newLine: ++newLine });
    }
  };
  for (const { header, lines } of hunks) {
    keepUpTo((header?.oldStart ?? 0) - 1);
    for (const line of lines) rows.push(line);
    oldLine += header?.oldCount ?? 0;
    newLine += header?.newCount ?? 0;
  }
  keepUpTo(old.length);
  return rows;
}

/** With context, a side has no lines only where its file is empty. */
function numbered(lines: DiffLine[]): Hunk {
  const [old, next] = [sideLines(lines, "old"), sideLines(lines, "new")];
  const [oldStart, newStart] = [old[0]?.oldLine ?? 0, next[0]?.newLine ?? 0];
  const header = { oldStart, oldCount: old.length, newStart, newCount: next.length, section: "" };
  return { header, lines };
}

function withSections(hunks: Hunk[], oldText: string): Hunk[] {
  addSections(hunks, Buffer.from(oldText).toString("latin1"));
  for (const { header } of hunks) {
    if (header) header.section = Buffer.from(header.section, "latin1").toString();
  }
  return hunks;
}

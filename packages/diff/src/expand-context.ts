import type { DiffLine, FileDiff, Hunk, LineRange, Side, TextLine } from "@plandiff/core";
import { sideLines } from "./text-lines.ts";

/** One side of the file that a diff is about. */
export interface Surroundings {
  side: Side;
  lines: readonly TextLine[];
  /** For each hunk, the index in `lines` at which it starts. */
  starts: readonly number[];
}

/** Lines of the file that a diff leaves out. */
export interface Gap {
  /** Which gap of the original diff it is. Gap 0 is above the first hunk. */
  index: number;
  /** The offset of its first line in the old file. */
  start: number;
  /** The hunk that follows it, which for the last gap is one past the end. */
  nextHunk: number;
  lines: number;
}

/** Some lines, from the offset of the first to that after the last. */
export type LineRun = [start: number, end: number];

/**
 * The runs of the old file to show, where they touch a hunk. Unlike a gap's index, they name the
 * same lines after an edit.
 */
export type Expansion = LineRun[];

/** How many lines in a row the runs cover, from the offset `start` down. */
function coveredFrom(start: number, runs: Expansion): number {
  const sorted = runs.toSorted(([a], [b]) => a - b);
  return sorted.reduce((end, [from, to]) => (from <= end ? Math.max(end, to) : end), start) - start;
}

/** Whether each hunk really is where it is said to be. Line endings and a byte order mark may differ. */
export function surrounds({ side, lines, starts }: Surroundings, { hunks }: FileDiff): boolean {
  const bare = (line?: TextLine): string | undefined => line?.text.replace(/^\ufeff/, "");
  let end = 0;
  return hunks.every((hunk, index) => {
    const start = starts[index] ?? -1;
    const own = sideLines(hunk.lines, side);
    if (start < end) return false;
    end = start + own.length;
    return end <= lines.length && own.every((line, at) => bare(line) === bare(lines[start + at]));
  });
}

/**
 * Gives a diff more context, and joins the hunks that then touch. Its lines are numbered as they
 * are in the file, and `renumber` moves a range of the original diff's lines along with them.
 * `extra` has the runs of lines that were added, as offsets among all the lines of the result.
 */
export function expandContext(
  diff: FileDiff,
  { side, lines, starts }: Surroundings,
  expansion: Expansion,
): { diff: FileDiff; gaps: Gap[]; extra: LineRun[]; renumber(range: LineRange): LineRange } {
  // A plan may quote a CRLF file with LF endings, and its context must not stand out.
  const showsCr = diff.hunks.some((hunk) => hunk.lines.some(({ cr }) => cr));
  const hunks: Required<Hunk>[] = [];
  const gaps: Gap[] = [];
  const extra: LineRun[] = [];
  let lineCount = 0;
  const moved = { old: new Map<number, number>(), new: new Map<number, number>() };
  /** How many lines of each side have been shown or passed over. */
  const passed = { old: 0, new: 0 };
  let open: Required<Hunk> | undefined;

  const append = (line: DiffLine, section: string): void => {
    if (!open) {
      const header = { oldStart: passed.old, oldCount: 0, newStart: passed.new, newCount: 0 };
      open = { header: { ...header, section }, lines: [] };
      hunks.push(open);
    }
    const copy = { ...line };
    for (const each of ["old", "new"] as const) {
      if (line.kind === (each === "old" ? "add" : "remove")) continue;
      const number = ++passed[each];
      // A side with no lines names the line before it.
      if (open.header[`${each}Count`]++ === 0) open.header[`${each}Start`] = number;
      moved[each].set(line[`${each}Line`] ?? 0, number);
      Object.assign(copy, { [`${each}Line`]: number });
    }
    open.lines.push(copy);
    lineCount++;
  };
  const appendContext = (count: number): void => {
    if (count > 0) extra.push([lineCount, lineCount + count]);
    for (const line of lines.slice(passed[side], passed[side] + count)) {
      append({ ...line, kind: "context", cr: showsCr ? line.cr : undefined }, "");
    }
  };

  const upsideDown = expansion.map(([from, to]): LineRun => [-to, -from]);
  for (const [index, hunk] of [...diff.hunks, undefined].entries()) {
    const size = (starts[index] ?? lines.length) - passed[side];
    const wantedTop = coveredFrom(passed.old, expansion);
    const wantedBottom = coveredFrom(-(passed.old + size), upsideDown);
    const fromTop = index > 0 ? Math.min(wantedTop, size) : 0;
    const fromBottom = hunk ? Math.min(wantedBottom, size - fromTop) : 0;
    const hidden = size - fromTop - fromBottom;
    appendContext(fromTop);
    if (hidden > 0) {
      gaps.push({ index, start: passed.old, nextHunk: hunks.length, lines: hidden });
      passed.old += hidden;
      passed.new += hidden;
      open = undefined;
    }
    appendContext(fromBottom);
    for (const line of hunk?.lines ?? []) append(line, hunk?.header?.section ?? "");
  }

  const renumber = ({ side, start, end }: LineRange): LineRange => ({
    side,
    start: moved[side].get(start) ?? start,
    end: moved[side].get(end) ?? end,
  });
  return { diff: { ...diff, hunks }, gaps, extra, renumber };
}

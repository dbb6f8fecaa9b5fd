import type { DiffLine, Edit, Hunk, Side, TextLine } from "@plandiff/core";
import { formatHunkRanges, formatHunks, sideLines } from "@plandiff/diff";
import {
  type Annotation,
  type Block,
  formatLines,
  formatMarks,
  rewriteFence,
  type SnippetBlock,
} from "@plandiff/plan";
import {
  annotationsToProse,
  renameBlock,
  setRanges,
  setStartLine,
  setValue,
} from "./block-edits.ts";
import { mapEditedLines, mapLines, type Range } from "./line-map.ts";

/** Lines to write as a hunk. Those that the block showed before still have their former numbers. */
export interface HunkToWrite {
  /** The index in the file at which its old side starts. A hunk without it gets no header. */
  at?: number;
  section: string;
  lines: readonly DiffLine[];
}

/** What a block is to show. A snippet is one hunk of context. */
export interface BlockContent {
  hunks: readonly HunkToWrite[];
  /** The file that it is to name. */
  path?: string;
  /** The lines above a diff's first hunk, if they are to change. */
  preamble?: string;
  /** Where an annotation's lines are now, for hunks that were built afresh and have no former numbers. */
  places?: ReadonlyMap<Annotation, Range>;
}

/** The edits that give a block its new content. They must be made together, part by part. */
export interface BlockEdit {
  /** If only numbers change, each hunk has a part of its own. Otherwise there is one. */
  parts: Edit[][];
  /** Whether more than numbers changes. */
  isRewritten: boolean;
  /** The annotations whose lines the block no longer shows. The edits turn them into prose. */
  lost: Annotation[];
}

/** Writes a block's hunks, and moves its annotations with their lines. Every rewrite ends here. */
export function editBlock(source: string, block: Block, content: BlockContent): BlockEdit {
  const hunks = numberHunks(content.hunks);
  const follow = followAnnotations(block, content, hunks);
  const renamed = content.path === undefined ? [] : renameBlock(source, block, content.path);
  const isRewritten = content.preamble !== undefined || !showsSameLines(block, hunks);
  const parts = isRewritten
    ? [writeBody(source, block, hunks, content.preamble)]
    : writeNumbers(source, block, hunks);
  if (isRewritten && block.type === "snippet")
    parts[0]?.push(...writeNumbers(source, block, hunks).flat());

  const lost: Annotation[] = [];
  for (const annotation of block.annotations) {
    const place = follow(annotation);
    if (!place) lost.push(annotation);
    else if (place !== "stays") {
      const edit = setValue(
        source,
        annotation.linesAttribute,
        formatLines(place.start + 1, place.end),
      );
      parts[isRewritten ? 0 : place.hunk]?.push(edit);
    }
  }
  parts[0]?.push(...renamed, ...annotationsToProse(source, block, lost));
  const changes = ({ start, end, text }: Edit): boolean => source.slice(start, end) !== text;
  return {
    parts: parts.map((edits) => edits.filter(changes)),
    isRewritten: isRewritten || renamed.length > 0,
    lost,
  };
}

/** Gives hunks the headers that git would. Their lines keep their former numbers. */
export function numberHunks(hunks: readonly HunkToWrite[]): Hunk[] {
  let grown = 0;
  return hunks.map(({ at, section, lines }) => {
    if (at === undefined) return { lines: [...lines] };
    const [oldCount, newCount] = [sideLines(lines, "old").length, sideLines(lines, "new").length];
    // With no lines, a start names the line before the gap.
    const [oldStart, newStart] = [at + Math.min(1, oldCount), at + grown + Math.min(1, newCount)];
    grown += newCount - oldCount;
    return { header: { oldStart, oldCount, newStart, newCount, section }, lines: [...lines] };
  });
}

function formerHunks(block: Block): Hunk[] {
  return block.type === "diff" ? block.diff.hunks : [block];
}

/** An annotation that was on no line of the block stays: it counts in the file's lines, or has an error. */
function followAnnotations(
  block: Block,
  { places }: BlockContent,
  hunks: readonly Hunk[],
): (annotation: Annotation) => (Range & { hunk: number }) | "stays" | undefined {
  const onSide = (side: Side) => {
    const former = formerHunks(block).flatMap(({ lines }) => sideLines(lines, side));
    const rows = hunks.flatMap(({ header, lines }, hunk) =>
      sideLines(lines, side).map((line, offset) => ({
        line,
        hunk,
        at: (header?.[`${side}Start`] ?? 1) - 1 + offset,
      })),
    );
    const indexOf = new Map(former.map((line, index) => [line[`${side}Line`], index]));
    const rowAt = new Map(rows.map(({ at }, row) => [at, row]));
    const map = mapEditedLines(
      former,
      rows.map(({ line }) => line),
      (line) => line[`${side}Line`],
    );
    return { rows, indexOf, rowAt, map };
  };
  const sides: Partial<Record<Side, ReturnType<typeof onSide>>> = {};

  return (annotation) => {
    sides[annotation.side] ??= onSide(annotation.side);
    const { rows, indexOf, rowAt, map } = sides[annotation.side] as ReturnType<typeof onSide>;
    const [first, last] = [indexOf.get(annotation.start), indexOf.get(annotation.end)];
    if (first === undefined || last === undefined) return "stays";
    const given = places?.get(annotation);
    const found = places
      ? given && { start: rowAt.get(given.start) ?? -1, end: (rowAt.get(given.end - 1) ?? -1) + 1 }
      : map({ start: first, end: last + 1 });
    const [top, bottom] = found ? [rows[found.start], rows[found.end - 1]] : [];
    const isUnbroken = found && top && bottom && bottom.at - top.at === found.end - 1 - found.start;
    return isUnbroken && top.at <= bottom.at
      ? { start: top.at, end: bottom.at + 1, hunk: top.hunk }
      : undefined;
  };
}

function showsSameLines(block: Block, hunks: readonly Hunk[]): boolean {
  const former = formerHunks(block);
  if (block.type === "snippet") return joinTexts(block.lines) === joinTexts(hunks[0]?.lines ?? []);
  // A repair writes lines again that read the same, since their markers may have been missing.
  return (
    former.length === hunks.length &&
    former.every(({ lines }, index) => {
      const next = hunks[index]?.lines ?? [];
      return lines.length === next.length && lines.every((line, at) => line === next[at]);
    })
  );
}

function joinTexts(lines: readonly TextLine[]): string {
  return lines.map(({ text }) => `${text}\n`).join("");
}

function writeBody(
  source: string,
  block: Block,
  hunks: readonly Hunk[],
  preamble: string | undefined,
): Edit[] {
  const { fence } = block;
  if (block.type === "snippet") {
    const lines = hunks[0]?.lines ?? [];
    return [...moveMarks(block, lines), ...rewriteFence(source, fence, 1, joinTexts(lines))];
  }
  if (preamble !== undefined) return rewriteFence(source, fence, 1, preamble + formatHunks(hunks));
  const [top] = block.layout;
  return rewriteFence(
    source,
    fence,
    top?.header ?? top?.body ?? fence.text.split("\n").length,
    formatHunks(hunks),
  );
}

/** Keeps a snippet's marks on their lines. A mark goes when its line does. */
function moveMarks({ marks, lines: former }: SnippetBlock, lines: readonly DiffLine[]): Edit[] {
  if (!marks) return [];
  const map = mapLines(former, lines);
  const moved = marks.lines.flatMap((line) => {
    const { start = 0, end = 0 } = map({ start: line - 1, end: line }) ?? {};
    return Array.from({ length: end - start }, (_, offset) => start + offset + 1);
  });
  const text = moved.length > 0 ? `{${formatMarks([...new Set(moved)])}}` : "";
  return [{ start: marks.start, end: marks.end, text }];
}

function writeNumbers(source: string, block: Block, hunks: readonly Hunk[]): Edit[][] {
  return hunks.map(({ header }, index) => {
    if (!header) return [];
    if (block.type === "snippet") {
      return header.newStart === block.startLine
        ? []
        : [setStartLine(source, block, header.newStart)];
    }
    const former = block.diff.hunks[index]?.header;
    const ranges = formatHunkRanges(header);
    return former && formatHunkRanges(former) === ranges
      ? []
      : [setRanges(source, block, index, ranges)];
  });
}

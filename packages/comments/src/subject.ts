import type { DiffLine, FileDiff } from "@plandiff/core";
import { filePaths, type HunkLayout } from "@plandiff/diff";
import {
  allBlocks,
  type Block,
  createDocument,
  fenceLineOf,
  frontMatterOf,
  listEntries,
  type Plan,
  pointAt,
  shownTree,
} from "@plandiff/plan";
import type { Nodes } from "mdast";

/** A diff or a snippet that can be commented on. */
export interface ShownDiff {
  /** What the page calls it. */
  id: string;
  path: string;
  /** The path that a renamed file had. */
  oldPath?: string;
  lines(): readonly DiffLine[];
  /** The plan's line for one of `lines`, or without one, for the diff as a whole. */
  planLine?(line?: DiffLine): number;
  /** The index of the hunk that has one of `lines`. Without line numbers, nothing else shows a gap. */
  hunkOf?(line: DiffLine): number;
}

/** An entry of a list of files. */
export interface ShownEntry {
  /** What the page calls it. */
  id: string;
  path: string;
  planLine: number;
}

/** A run of prose, and the plan's line on which it starts. */
export interface Passage {
  text: string;
  line: number;
}

/** What a review is about: a plan or a change, at one revision. */
export interface Subject {
  diffs: ShownDiff[];
  /** Only a plan has these. */
  entries?: ShownEntry[];
  prose: Passage[];
}

/**
 * A plan as its comments see it. A plan with errors has as much as could be read. `ids` has what a
 * page calls the block or the entry on each line.
 */
export function planSubject(plan: Plan, ids: ReadonlyMap<number, string> = new Map()): Subject {
  const document = createDocument(plan.source);
  const idAt = (line: number): string => ids.get(line) ?? `line-${line}`;
  const blocks = allBlocks(plan);
  const diffs = blocks.map((block): ShownDiff => {
    const path = block.file ?? "";
    const lines = block.type === "diff" ? linesOf(block.diff) : block.lines;
    const planLine = (line?: DiffLine): number => {
      if (!line) return block.line;
      const { start } = block.fence.lineSpan(fenceLineIn(block, line));
      return pointAt(document, block.fence.toSource(start)).line;
    };
    const oldPath = block.type === "diff" ? filePaths(block.diff, path).oldPath : path;
    return {
      id: idAt(block.line),
      path,
      oldPath,
      lines: () => lines,
      planLine,
      hunkOf: (line) =>
        block.type === "diff" ? block.diff.hunks.findIndex((hunk) => hunk.lines.includes(line)) : 0,
    };
  });

  const entries = listEntries(plan).map(({ path, line }) => ({
    id: idAt(line),
    path,
    planLine: line,
  }));

  const fences = new Set([...blocks, ...plan.lists].map(({ fence }) => fence.span.start));
  const { title = "", description = "" } = frontMatterOf(plan);
  const prose: Passage[] = [{ text: `${title.replaceAll("`", "")} ${description}`, line: 1 }];
  const visit = (node: Nodes): void => {
    const { line: parsedLine = 1, offset = -1 } = node.position?.start ?? {};
    // A parser is not given the lines of a diff, so only its offsets are those of the plan.
    const line = offset < 0 ? parsedLine : pointAt(document, offset).line;
    if (node.type === "text" || node.type === "inlineCode") prose.push({ text: node.value, line });
    if (node.type === "code" && !fences.has(offset))
      prose.push({ text: node.value, line: line + 1 });
    if ("children" in node) for (const child of node.children) visit(child);
  };
  visit(shownTree(plan));
  return { diffs, entries, prose };
}

/** All the lines of a diff's hunks. */
export function linesOf({ hunks }: FileDiff): DiffLine[] {
  return hunks.flatMap(({ lines }) => lines);
}

function fenceLineIn(block: Block, line: DiffLine): number {
  if (block.type === "snippet") return block.lines.indexOf(line) + 1;
  for (const [index, hunk] of block.diff.hunks.entries()) {
    const at = hunk.lines.indexOf(line);
    if (at >= 0) return fenceLineOf(hunk, block.layout[index] as HunkLayout, at);
  }
  return 1;
}

import type { TextLine } from "@plandiff/core";
import { commonLines, type Surroundings, sideLines } from "@plandiff/diff";
import { type DiffBlock, fenceLineOf, type SnippetBlock } from "@plandiff/plan";
import type { BlockResult, Outcome } from "./apply-plan.ts";
import type { TextFile } from "./files/text-file.ts";
import { locateDiffs } from "./locate-diffs.ts";
import { findSnippet } from "./report/snippet.ts";

/**
 * Finds a line of a block's fence in the code as it is now. Both lines count from 1. A line that
 * the code lacks leads to the place of its change, and one in conflict to where it claims to be.
 * There is no answer if the block's file does not exist.
 */
export function locateLine(
  outcome: Outcome,
  { block, paths }: BlockResult,
  fenceLine: number,
): { path: string; line: number } | undefined {
  const around = locateDiffs(outcome).get(block);
  const candidates = [paths[around?.side ?? "old"], paths.new, paths.old];
  const path = candidates.find((each) => each !== undefined && outcome.before.has(each));
  const file = path === undefined ? undefined : outcome.before.get(path);
  if (path === undefined || !file) return undefined;

  let index: number;
  if (block.type === "snippet") index = indexOfSnippetLine(block, fenceLine, file);
  else if (!around) index = indexOfDiffLine(block, fenceLine);
  // The surroundings have the plan's other diffs applied or undone, and the file does not.
  else index = nearestKept(indexOfDiffLine(block, fenceLine, around), around.lines, file.lines);
  return { path, line: Math.max(1, Math.min(index + 1, file.lines.length)) };
}

function indexOfDiffLine(block: DiffBlock, fenceLine: number, around?: Surroundings): number {
  const begun = block.layout.findLastIndex(({ header, body }) => (header ?? body) <= fenceLine);
  const at = Math.max(0, begun);
  const [hunk, layout] = [block.diff.hunks[at], block.layout[at]];
  if (!hunk || !layout) return 0;
  const side = around?.side ?? "old";
  const start = around?.starts[at] ?? (hunk.header?.oldStart ?? 1) - 1;
  const above = hunk.lines.filter((_, index) => fenceLineOf(hunk, layout, index) < fenceLine);
  // A line that is yet to be added leads to the line that it replaces or follows.
  const isAhead = side === "old" && hunk.lines[above.length]?.kind === "add";
  return start + sideLines(above, side).length - (isAhead ? 1 : 0);
}

function indexOfSnippetLine(block: SnippetBlock, fenceLine: number, file: TextFile): number {
  const nearest = findSnippet(block, file)?.at ?? block.startLine - 1;
  return nearest + Math.max(1, Math.min(fenceLine, block.lines.length)) - 1;
}

/** Where a line of one version is in another, or else the nearest line above it that both have. */
function nearestKept(index: number, from: readonly TextLine[], to: readonly TextLine[]): number {
  const textOf = ({ text }: TextLine): string => text;
  const kept = commonLines(from.map(textOf), to.map(textOf));
  return kept.subarray(0, Math.max(0, index) + 1).findLast((other) => other >= 0) ?? 0;
}

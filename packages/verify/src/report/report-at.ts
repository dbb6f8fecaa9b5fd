import type { DiffLine, Finding, Hunk } from "@plandiff/core";
import { hasWords } from "@plandiff/core";
import type { HunkLayout } from "@plandiff/diff";
import {
  type Block,
  type DiffBlock,
  type Document,
  fenceLineOf,
  readOpeningTag,
  report,
  reportInFence,
} from "@plandiff/plan";

/** Records a problem at a block's opening tag. */
export function reportOnBlock(document: Document, block: Block, finding: Finding): void {
  report(document, readOpeningTag(document.source, block.node), finding);
}

/** Records a problem at a line of the hunk `index`. */
export function reportOnLine(
  document: Document,
  { diff, layout, fence }: DiffBlock,
  index: number,
  line: DiffLine,
  finding: Finding,
): void {
  const hunk = diff.hunks[index] as Hunk;
  const fenceLine = fenceLineOf(hunk, layout[index] as HunkLayout, hunk.lines.indexOf(line));
  reportInFence(document, fence, fenceLine, finding);
}

/** Records a problem at the first line of a hunk. The finding's edits are in the plan's offsets. */
export function reportOnHunk(
  document: Document,
  { layout, fence }: DiffBlock,
  index: number,
  finding: Finding,
): void {
  const { header, body } = layout[index] as HunkLayout;
  const fenceLine = header ?? body;
  const { start, end } = fence.lineSpan(fenceLine);
  const span = { start: fence.toSource(start), end: fence.toSource(end) };
  report(document, span, { ...finding, fenceLine });
}

/** The first added or removed line of a diff that has one of some texts. One with words is preferred. */
export function changedLineWith(
  { diff }: DiffBlock,
  texts: readonly string[],
): { hunk: number; line: DiffLine } | undefined {
  const wanted = new Set(texts);
  const found = diff.hunks.flatMap(({ lines }, hunk) =>
    lines.flatMap((line) =>
      line.kind !== "context" && wanted.has(line.text) ? { hunk, line } : [],
    ),
  );
  return found.find(({ line }) => hasWords(line.text)) ?? found[0];
}

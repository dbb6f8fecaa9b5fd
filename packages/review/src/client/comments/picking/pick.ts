import { codeText, FigureLine, lineAt } from "@plandiff/html/viewer";
import type { Anchor } from "../../../comments/protocol.ts";
import { anchorOfLines, cellsIn, cellsOf, type Lines, takesComments } from "../places/lines.ts";
import type { Marked } from "../places/marks.ts";
import { diffAround, elementAt, page } from "../places/page.ts";
import { anchorOfProse, notProse, passage } from "../places/prose.ts";

/** What the reader is about to comment on. Its ends are both code cells or both passages. */
export interface Pick {
  from: HTMLElement;
  to: HTMLElement;
  /** The reader's own selection, which in prose may cover only part of a passage. */
  selection?: Range;
}

/** The line or the passage that a node is in. A line's number stands for the line. */
export function pickableAt(node: Node | null): HTMLElement | undefined {
  const element = node && elementAt(node);
  if (!element || element.closest(notProse)) return undefined;
  if (element.closest(".plandiff") && !element.closest(".pd-prose")) {
    const line = lineAt(element);
    return line && takesComments(line) && diffAround(line.cell) ? line.cell : undefined;
  }
  const block = element.closest<HTMLElement>(passage);
  const isProse = block?.textContent?.trim() && page.prose.some((root) => root.contains(block));
  return block && isProse && !block.matches(".m > td") ? block : undefined;
}

export function isLine(element: Element): boolean {
  return lineAt(element) !== undefined;
}

/** Moves the end of a pick, if the two ends can be in one comment. */
export function extended(pick: Pick, to: HTMLElement | undefined): Pick {
  const { from } = pick;
  if (!to || isLine(to) !== isLine(from)) return pick;
  return to.closest(".plandiff") === from.closest(".plandiff") ? { from, to } : pick;
}

/** A pick of lines is on one side, and takes that side's lines between its ends. */
function linesOf({ from, to }: Pick): Lines | undefined {
  const diff = diffAround(from);
  if (!diff) return undefined;
  const [start, end] = [new FigureLine(from), new FigureLine(to)];
  const side = start.isOn("old") && end.kind === "removed" ? "old" : start.side;
  const [top = 0, bottom = 0] = [start.row.rowIndex, end.row.rowIndex].sort((a, b) => a - b);
  const range = new Range();
  const table = from.closest("table") as HTMLTableElement;
  range.setStart(table.rows[top] as Node, 0);
  range.setEndAfter(table.rows[bottom]?.lastChild as Node);
  const cells = cellsOf(diff, side);
  const isPicked = (cell: Node): boolean => range.intersectsNode(cell);
  const first = cells.findIndex(isPicked);
  return first < 0 ? undefined : { diff, side, first, last: cells.findLastIndex(isPicked) };
}

function rangeOf({ from, to, selection }: Pick): Range {
  if (selection) return selection;
  const isBackwards = from.compareDocumentPosition(to) & Node.DOCUMENT_POSITION_PRECEDING;
  const range = new Range();
  range.setStartBefore(isBackwards ? to : from);
  range.setEndAfter(isBackwards ? from : to);
  return range;
}

/** What to mark while it is picked. */
export function markOf(pick: Pick): Marked {
  if (!isLine(pick.from)) return rangeOf(pick);
  const lines = linesOf(pick);
  return lines ? cellsIn(lines) : [];
}

export function anchorOf(pick: Pick): Anchor | undefined {
  if (!isLine(pick.from)) return anchorOfProse(rangeOf(pick));
  const lines = linesOf(pick);
  return lines && anchorOfLines(lines);
}

/** What a screen reader says of a pick. It reads the end that has moved. */
export function describePick({ from, to, selection }: Pick): string {
  if (selection) return "Comment on the selection";
  const start = from === to ? "Comment on" : "Comment on all up to";
  if (!isLine(to)) return `${start} the passage: ${to.textContent?.trim().slice(0, 200)}`;
  const line = new FigureLine(to);
  const kind = line.kind === "context" ? "" : `${line.kind} `;
  return `${start} ${kind}line ${line.number(line.side) ?? ""}: ${codeText(to).trim()}`;
}

import { codeText } from "./code-text.ts";
import { all, closest, figureOf } from "./dom.ts";

/** Records where a selection begins, so that the stylesheet can keep it there. */
export function confineSelection({ target, shiftKey, button }: MouseEvent): void {
  // A shift-click extends the selection and a right click may copy it, so neither starts a new one.
  if (shiftKey || button) return;
  for (const figure of all(".plandiff[data-select]")) delete figure.dataset.select;
  const start = closest(target, ":is(.pd-card,td.c,.L,.R)");
  if (!start) return;
  const side = start.matches(".L") ? "L" : start.matches(".R") ? "R" : "code";
  figureOf(start).dataset.select = start.matches("td") ? side : "note";
}

/** Copies selected code as bare lines. Left alone, a browser adds tabs and breaks for the cells. */
export function copySelection(event: ClipboardEvent): void {
  const selection = getSelection();
  if (selection?.type !== "Range") return;
  const range = selection.getRangeAt(0);
  // A drag past the last selectable text ends outside the table, so the figure is the limit.
  const figure = all(".plandiff[data-select]")[0];
  const side = figure?.dataset.select;
  if (side === "note" || !figure?.contains(range.commonAncestorContainer)) return;
  const contents = range.cloneContents();
  const cells = all(side === "code" ? "td.c:not(.L,.R)" : `td.c.${side}`, contents);
  const lines = cells.length > 0 ? cells : [contents];
  event.clipboardData?.setData("text/plain", lines.map(codeText).join("\n"));
  event.preventDefault();
}

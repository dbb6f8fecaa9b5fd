import { announce, writeClipboard } from "./announce.ts";
import { all, closest, figureOf, openDisclosures } from "./dom.ts";
import { addressedLine, lineAddress, numberCell } from "./line-address.ts";
import { steadily } from "./scroll.ts";

/** The address that the reader has already been taken to. */
let visited: string | undefined;
let hasTraversed = false;

/**
 * Marks what the address names, and returns it: a line's row in the unified view and its number in
 * the split, or the caption of its file if the line is gone.
 */
export function markPermalink(): HTMLElement[] {
  for (const element of all(".plandiff [data-target]")) delete element.dataset.target;
  const line = addressedLine();
  if (!line) return [];
  const marks = line.cells.map((cell) => closest(cell, ".pd-unified tr") ?? cell);
  if (marks.length === 0) marks.push(...all(":scope>figcaption", line.figure));
  for (const element of marks) element.dataset.target = "";
  return marks;
}

/** Records whether the address last changed by Back or Forward. */
export function recordTraversal({ navigationType }: NavigationCurrentEntryChangeEvent): void {
  if (navigationType) hasTraversed = navigationType === "traverse";
}

/** Whether the page was loaded by a reload, Back or Forward. */
export function wasRevisited(): boolean {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return load?.type !== "navigate";
}

/** Whether the reader is being put back where they were, after a reload, Back or Forward. */
function isRestoringScroll(): boolean {
  return hasTraversed || (document.readyState !== "complete" && wasRevisited());
}

/** Marks what the address names, and scrolls to it the first time that it is on the page. */
export function openPermalink(event?: Event): void {
  const marks = markPermalink();
  if (!event && visited === location.href) return;
  const [first] = marks;
  visited = first && location.href;
  if (!first || isRestoringScroll()) return;
  openDisclosures(first);
  if (first.matches("figcaption")) {
    steadily(() => figureOf(first).scrollIntoView());
    announce(figureOf(first), "The linked diff has changed. This is its file.");
  } else {
    // The copy in the hidden view has no box, so this does nothing there.
    steadily(() => {
      for (const element of marks) element.scrollIntoView({ block: "center" });
    });
  }
}

/** Puts a clicked number's link in the address and on the clipboard, without moving the page. */
export async function makePermalink(event: MouseEvent): Promise<void> {
  const cell = closest(event.target, numberCell);
  if (!cell || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  visited = lineAddress(cell);
  history.replaceState(history.state, "", visited);
  markPermalink();
  const link = `link to line ${cell.textContent}`;
  const copied = await writeClipboard(visited);
  announce(figureOf(cell), copied ? `Copied ${link}` : `The ${link} is in the address bar`);
}

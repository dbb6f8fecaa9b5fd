import { all, closest } from "./dom.ts";
import { lineAddress, numberCell, sideOf } from "./line-address.ts";

/** The link in a line number. Links are made as they are needed, since a page has so many lines. */
function linkIn(cell: HTMLElement): HTMLAnchorElement {
  let link = cell.querySelector("a");
  if (!link) {
    link = document.createElement("a");
    link.tabIndex = -1;
    link.ariaLabel = `${sideOf(cell) === "L" ? "Old line" : "Line"} ${cell.textContent}`;
    link.append(...cell.childNodes);
    cell.append(link);
  }
  link.href = lineAddress(cell);
  return link;
}

/** Turns the line number under the pointer into a link, so that the browser offers "Copy link". */
export function linkNumber({ target }: Event): void {
  const cell = closest(target, numberCell);
  if (cell) linkIn(cell);
}

/** Makes one line number in a view its only stop for the Tab key. The default is the first. */
export function addTabStop(
  view: ParentNode,
  cell = view.querySelector<HTMLElement>(numberCell),
): HTMLElement | undefined {
  if (!cell) return undefined;
  for (const link of all(`${numberCell}>a[tabindex="0"]`, view)) link.tabIndex = -1;
  const link = linkIn(cell);
  link.tabIndex = 0;
  return link;
}

/** The number in the next row up or down that has one, on the same side if it can be. */
function numberInNextRow(
  cell: HTMLElement,
  table: HTMLElement,
  step: number,
): HTMLElement | undefined {
  const { rows } = table as HTMLTableElement;
  const { rowIndex } = cell.parentElement as HTMLTableRowElement;
  for (let index = rowIndex + step; rows[index]; index += step) {
    const cells = all(numberCell, rows[index]);
    if (cells[0]) return cells.find((other) => sideOf(other) === sideOf(cell)) ?? cells[0];
  }
  return undefined;
}

/** Moves the focus between line numbers with the arrow keys. */
export function moveBetweenNumbers(event: KeyboardEvent): void {
  const { key, target, altKey, ctrlKey, metaKey, shiftKey } = event;
  const cell = closest(target, numberCell);
  if (!cell || !key.startsWith("Arrow") || altKey || ctrlKey || metaKey || shiftKey) return;
  event.preventDefault();
  const table = cell.closest("table") as HTMLElement;
  const next =
    key === "ArrowUp" || key === "ArrowDown"
      ? numberInNextRow(cell, table, key === "ArrowUp" ? -1 : 1)
      : all(numberCell, cell.parentElement as HTMLElement).at(key === "ArrowLeft" ? 0 : -1);
  if (!next) return;
  addTabStop(table, next)?.focus({ preventScroll: true });
  next.firstElementChild?.scrollIntoView({ block: "nearest" });
}

import { all, closest, figureOf, scrollAndSettle } from "./dom.ts";

const numberCell = "td:not(.c,[colspan],.pd-prose *,:empty)";

/** In either view, the new number is the last cell but one. */
function sideOf(cell: HTMLElement): string {
  return cell.matches(":nth-last-child(2)") ? "R" : "L";
}

// A figure's id is `<content key>-<plan key>`, and only the second changes with the plan's prose.
const linePattern = /^#((\w+-)[\w-]+)-([LR])(\d+)$/;

function permalink(cell: HTMLElement): string {
  const hash = `#${figureOf(cell).id}-${sideOf(cell)}${cell.textContent}`;
  return new URL(hash, location.href).href;
}

/** The line that the address names: its row in the unified view, and its number in the split. */
function linkedLine(): HTMLElement[] {
  const [, id, contentKey, side, number] = linePattern.exec(location.hash) ?? [];
  const figure =
    id && (all(`.plandiff[id="${id}"]`)[0] ?? all(`.plandiff[id^="${contentKey}"]`)[0]);
  if (!figure) return [];
  return all(numberCell, figure)
    .filter((cell) => cell.textContent === number && sideOf(cell) === side)
    .map((cell) => closest(cell, ".pd-unified tr") ?? cell);
}

/** Marks the line that the address names, and scrolls to it if the mark is new. */
export function markPermalink(scroll: unknown = true): void {
  const marked = all(".plandiff [data-target]");
  for (const element of marked) delete element.dataset.target;
  for (const element of linkedLine()) {
    element.dataset.target = "";
    // The copy in the hidden view has no box, so this does nothing there.
    if (scroll && !marked.includes(element)) {
      scrollAndSettle(() => element.scrollIntoView({ block: "center" }));
    }
  }
}

/** Turns the line number under the pointer into a link, so that the browser offers "Copy link". */
export function linkNumber({ target }: Event): void {
  const cell = closest(target, numberCell);
  if (!cell || cell.firstElementChild) return;
  const link = document.createElement("a");
  link.href = permalink(cell);
  link.tabIndex = -1;
  link.append(...cell.childNodes);
  cell.append(link);
}

/** Puts a clicked number in the address without moving the page. */
export function followPermalink(event: MouseEvent): void {
  const cell = closest(event.target, numberCell);
  if (!cell || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  history.replaceState(history.state, "", permalink(cell));
  markPermalink(false);
}

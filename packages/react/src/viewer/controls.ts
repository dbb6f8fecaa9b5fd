import { copySource } from "./copy.ts";
import { all, closest } from "./dom.ts";

const viewSwitch =
  '<div class="pd-switch" role="group" aria-label="Diff view">' +
  '<button type="button" value="unified">Unified</button>' +
  '<button type="button" value="split">Split</button></div>';

function menuItem(available: unknown, value: string, label: string = value): string {
  return available ? `<button type="button" value="${value}">Copy ${label}</button>` : "";
}

/** Fills a figure's caption with the controls that apply to it. */
export function addControls(figure: HTMLElement): void {
  const { path, header } = copySource(figure);
  const hasViews = figure.dataset.revision;
  const hasNewCode = figure.querySelector("tr:not(.r)>.c");
  const menuId = `${figure.id}-copy`;
  // As a popover the menu is never clipped, and closes on Escape or a click outside.
  (all(".pd-controls", figure)[0] as HTMLElement).innerHTML =
    `<span role="status"></span>${hasViews ? viewSwitch : ""}` +
    `<button type="button" aria-label="Copy" title="Copy" popovertarget="${menuId}"></button>` +
    `<div class="pd-menu" id="${menuId}" popover>${
      menuItem(header, "patch") +
      menuItem(hasNewCode, "code", hasViews ? "new code" : "code") +
      menuItem(path, "path")
    }</div>`;
}

/** Opens a copy menu, and moves through it, with the arrow keys, Home and End. */
export function moveInMenu(event: KeyboardEvent): void {
  const button = closest(event.target, ":is(.pd-controls>[popovertarget],.pd-menu>*)");
  if (!button) return;
  const menu = all(".pd-menu", button.closest(".pd-controls") as HTMLElement)[0] as HTMLElement;
  const items = all("button", menu);
  const at = items.indexOf(button);
  const isOpen = menu.matches(":popover-open");
  const moves: Record<string, number> = {
    ArrowDown: (at + 1) % items.length,
    ArrowUp: Math.max(at, 0) - 1,
    ...(isOpen && { Home: 0, End: -1 }),
  };
  const next = moves[event.key];
  if (next === undefined) return;
  event.preventDefault();
  // A click, unlike `showPopover`, also anchors the menu to its button.
  if (!isOpen) button.click();
  items.at(next)?.focus();
}

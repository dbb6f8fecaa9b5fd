import { copySource } from "./copy.ts";
import { all } from "./dom.ts";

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
  const isDiff = header !== undefined;
  const hasNewCode = figure.querySelector("tr:not(.r)>.c");
  const menuId = `${figure.id}-copy`;
  // As a popover the menu is never clipped, and closes on Escape or a click outside.
  (all(".pd-controls", figure)[0] as HTMLElement).innerHTML =
    `<span role="status"></span>${figure.dataset.revision ? viewSwitch : ""}` +
    `<button type="button" aria-label="Copy" title="Copy" popovertarget="${menuId}"></button>` +
    `<div class="pd-menu" id="${menuId}" popover>${
      menuItem(isDiff, "patch") +
      menuItem(hasNewCode, "code", isDiff ? "new code" : "code") +
      menuItem(path, "path")
    }</div>`;
}

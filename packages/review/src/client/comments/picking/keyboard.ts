import { topEdge } from "@plandiff/html/viewer";
import { codeCell } from "../places/lines.ts";
import { passage } from "../places/prose.ts";
import { cursor } from "./cursor.ts";
import { extended, type Pick, pickableAt } from "./pick.ts";
import { selectedPick } from "./pointer.ts";

/** How much of the window's top a diff's caption may cover. */
const captionPx = 48;

let returnTo: HTMLElement | undefined;

/**
 * Comments on the selection, or on the line whose number has the focus. Otherwise it puts the focus
 * on the cursor, beside the first line or passage in sight, from where the arrow keys move it.
 */
export function startPicking(): void {
  const active = document.activeElement as HTMLElement;
  const line = active.matches(".plandiff td > a") ? pickableAt(active) : undefined;
  const chosen = selectedPick() ?? (line && { from: line, to: line });
  if (chosen) {
    cursor.show(chosen);
    cursor.comment();
    return;
  }
  returnTo = active;
  const all = candidates();
  const isInSight = (each: HTMLElement): boolean =>
    each.getBoundingClientRect().top >= topEdge() + (scrollY > 0 ? captionPx : 0);
  const inFile = active.matches(".plandiff, .file") ? active : document;
  const first =
    all.find((each) => inFile.contains(each) && isInSight(each) && isStop(each)) ??
    all.findLast(isStop);
  if (first) moveTo({ from: first, to: first });
}

/** Hands the focus to the cursor, on what a comment that was given up would have been about. */
export function resumePicking(at: Node | undefined): void {
  const found = pickableAt(at ?? null);
  if (found) moveTo({ from: found, to: found });
}

function candidates(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(`.plan :is(${passage})`)];
}

function isStop(element: HTMLElement): boolean {
  // A list item that holds paragraphs is picked by those.
  return (
    element.checkVisibility() && pickableAt(element) === element && !element.matches("li:has(> p)")
  );
}

function moveTo(pick: Pick): void {
  pick.to.scrollIntoView({ block: "nearest" });
  cursor.show(pick, true);
  cursor.button.focus({ preventScroll: true });
}

/** The next stop up or down. In the split view, that is on the same side if the row has it. */
function neighbour(from: HTMLElement, step: 1 | -1): HTMLElement | undefined {
  const all = step === 1 ? candidates() : candidates().reverse();
  const row = from.closest(".plandiff tr:not(.m)");
  const next = all
    .slice(all.indexOf(from) + 1)
    .find((each) => !row?.contains(each) && isStop(each));
  const sameSide = `:scope > ${codeCell}.${from.matches(".L") ? "L" : "R"}`;
  return next?.parentElement?.querySelector<HTMLElement>(sameSide) ?? next;
}

/** Moves the cursor with the arrow keys while it has the focus. Enter presses it, as any button. */
export function listenToKeys(): void {
  const { button } = cursor;
  button.ariaDescription = "The arrow keys move, Shift extends, and Escape leaves.";
  button.addEventListener("blur", () => cursor.show(undefined));
  button.addEventListener("keydown", (event) => {
    const { key, shiftKey } = event;
    const { pick } = cursor;
    if (!pick || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Escape") {
      button.blur();
      returnTo?.focus({ preventScroll: true });
    } else if (key === "ArrowUp" || key === "ArrowDown") {
      const to = neighbour(pick.to, key === "ArrowUp" ? -1 : 1);
      if (to) moveTo(shiftKey ? extended(pick, to) : { from: to, to });
    } else if (key === "ArrowLeft" || key === "ArrowRight") {
      const side = `:scope > ${codeCell}.${key === "ArrowLeft" ? "L" : "R"}`;
      const to = pick.to.parentElement?.querySelector<HTMLElement>(side);
      if (to) moveTo({ from: to, to });
    } else return;
    event.preventDefault();
  });
}

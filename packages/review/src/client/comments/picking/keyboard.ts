import { lineAt, topEdge } from "@plandiff/html/viewer";
import { passage } from "../places/prose.ts";
import { cursor } from "./cursor.ts";
import { extended, type Pick, pickableAt } from "./pick.ts";
import { selectedPick } from "./pointer.ts";

/** How much of the window's top a diff's caption may cover. */
const captionPx = 48;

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
  const edge = topEdge() + (scrollY > 0 ? captionPx : 0);
  const start = active.closest(".plandiff, .file") ?? document.querySelector(".plan");
  const isAbove = (each: Element): boolean => each.getBoundingClientRect().bottom <= edge;
  const isInSight = start && start.getBoundingClientRect().top < innerHeight;
  const first = nextStop(isInSight ? start : undefined, 1, isAbove);
  if (first) moveTo({ from: first, to: first });
}

/** Hands the focus to the cursor, on what a comment that was given up would have been about. */
export function resumePicking(at: Node | undefined): void {
  const found = pickableAt(at ?? null);
  if (found) moveTo({ from: found, to: found });
}

/** The line or the passage that comes after or before an element, apart from any in `isPassed`. */
function nextStop(
  from: Element | undefined,
  step: 1 | -1,
  isPassed: (element: Element) => boolean,
): HTMLElement | undefined {
  const root = document.querySelector(".plan");
  if (!root) return undefined;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT, (node) => {
    const element = node as HTMLElement;
    if (!element.checkVisibility() || isPassed(element)) return NodeFilter.FILTER_REJECT;
    // A list item that holds paragraphs is picked by those.
    const isStop =
      element.matches(`:is(${passage}):not(li:has(> p))`) && pickableAt(element) === element;
    return isStop ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP;
  });
  walker.currentNode = from ?? root;
  return ((step === 1 ? walker.nextNode() : walker.previousNode()) as HTMLElement) ?? undefined;
}

function moveTo(pick: Pick): void {
  pick.to.scrollIntoView({ block: "nearest" });
  cursor.show(pick, true);
  cursor.button.focus({ preventScroll: true });
}

/** The next stop up or down. In the split view, that is on the same side if the row has it. */
function neighbour(from: HTMLElement, step: 1 | -1): HTMLElement | undefined {
  const line = lineAt(from);
  const next = nextStop(from, step, (each) => line?.row.contains(each) ?? false);
  return pickableAt(lineAt(next ?? null)?.across(line?.side ?? "new")?.cell ?? null) ?? next;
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
    if (key === "Escape" || key === "Tab") {
      // The button is last in the page, so the keys go on from what it stood beside.
      const around = pick.to.closest<HTMLElement>(".plandiff") ?? pick.to;
      around.tabIndex = around.hasAttribute("tabindex") ? around.tabIndex : -1;
      around.focus({ preventScroll: true });
    } else if (key === "ArrowUp" || key === "ArrowDown") {
      const to = neighbour(pick.to, key === "ArrowUp" ? -1 : 1);
      if (to) moveTo(shiftKey ? extended(pick, to) : { from: to, to });
    } else if (key === "ArrowLeft" || key === "ArrowRight") {
      const to = pickableAt(
        lineAt(pick.to)?.across(key === "ArrowLeft" ? "old" : "new")?.cell ?? null,
      );
      if (to) moveTo({ from: to, to });
    } else return;
    event.preventDefault();
  });
}

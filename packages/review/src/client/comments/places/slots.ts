import { type ComponentChild, render } from "preact";
import type { Entry } from "./entries.ts";

/** The element that each entry is drawn in. It outlasts the markup around it, and so does its state. */
const slots = new Map<string, HTMLElement>();

/** What has the focus in a slot, or had it until the page took that slot out a moment ago. */
let focused: HTMLElement | undefined;

/** The card of a thread or a draft. */
export function cardOf(id: string): HTMLElement | undefined {
  return slots.get(id)?.querySelector<HTMLElement>(".comment-card") ?? undefined;
}

/** Draws each entry at its place. One that has none follows `home`. */
export function fillSlots(
  entries: readonly Entry[],
  home: Node,
  view: (entry: Entry) => ComponentChild,
): void {
  const ids = new Set(entries.map(({ id }) => id));
  for (const [id, slot] of slots) {
    if (ids.has(id)) continue;
    render(null, slot.firstElementChild as Element);
    slot.remove();
    slots.delete(id);
  }
  const lastAfter = new Map<Node, Node>();
  for (const entry of entries) {
    const { after = home, lines } = entry.place;
    const slot = slots.get(entry.id) ?? createSlot();
    const cell = slot.firstElementChild as HTMLElement;
    slots.set(entry.id, slot);
    const previous = lastAfter.get(after) ?? after;
    if (previous.nextSibling !== slot)
      previous.parentNode?.insertBefore(slot, previous.nextSibling);
    lastAfter.set(after, slot);
    // It is no `<tr>`, so that the viewer does not copy it or take it for a line.
    const isRow = after instanceof HTMLTableRowElement;
    [slot.role, cell.role] = isRow ? ["row", "cell"] : [null, null];
    slot.dataset.side = lines?.side ?? "";
    render(view(entry), cell);
  }
  if (document.activeElement === document.body) focused?.focus({ preventScroll: true });
}

function createSlot(): HTMLElement {
  const slot = Object.assign(document.createElement("div"), { className: "comment-slot" });
  slot.append(document.createElement("div"));
  slot.addEventListener("focusin", ({ target }) => {
    focused = target as HTMLElement;
  });
  // If a script is moving the slot, it is done by the time that this runs.
  slot.addEventListener("focusout", () =>
    queueMicrotask(() => {
      if (focused !== document.activeElement) focused = undefined;
    }),
  );
  return slot;
}

import { cursor } from "./cursor.ts";
import { extended, isLine, type Pick, pickableAt } from "./pick.ts";

/** What the reader has selected, if a comment can be on it. */
export function selectedPick(): Pick | undefined {
  const selection = getSelection();
  if (selection?.type !== "Range" || !selection.toString().trim()) return undefined;
  const range = selection.getRangeAt(0).cloneRange();
  const from = pickableAt(range.startContainer);
  if (!from) return undefined;
  // A triple click ends at the start of the next block, which is no part of what was meant.
  const end = pickableAt(range.endContainer);
  const last = range.endOffset === 0 && end !== from ? lastPickableIn(range, end) : end;
  const pick = extended({ from, to: from }, last);
  if (!isLine(from) && pick.to !== end) range.setEnd(pick.to, pick.to.childNodes.length);
  return { ...pick, selection: range };
}

function lastPickableIn(range: Range, except: Element | undefined): HTMLElement | undefined {
  const walker = document.createTreeWalker(range.commonAncestorContainer, NodeFilter.SHOW_TEXT);
  walker.currentNode = range.endContainer;
  while (walker.previousNode() && range.intersectsNode(walker.currentNode)) {
    const found = pickableAt(walker.currentNode);
    if (found && found.parentElement !== except?.closest(".plandiff tr") && found !== except) {
      return found;
    }
  }
  return undefined;
}

/** Lets a mouse, a pen or a finger pick: by pointing, by dragging the button, or by selecting text. */
export function listenToPointer(): void {
  const { button } = cursor;
  let isDragging = false;
  let isSelecting = false;
  const pointAt = (target: EventTarget | null): void => {
    if (target === button || cursor.pick?.selection) return;
    const found = pickableAt(target as Node);
    if (found !== cursor.pick?.to) cursor.show(found && { from: found, to: found });
  };
  const showSelection = (): void => {
    const pick = selectedPick();
    if (!isDragging && (pick || cursor.pick?.selection)) cursor.show(pick);
  };

  document.addEventListener("pointermove", (event) => {
    const { target, pointerType, clientX, clientY } = event;
    if (isDragging && cursor.pick) {
      // The button is in the margin, and what it picks is to its right.
      const under = document.elementsFromPoint(clientX + 2 * button.offsetWidth, clientY);
      cursor.show(
        extended(cursor.pick, pickableAt(under.find((each) => each !== button) ?? null)),
        true,
      );
    } else if (pointerType !== "touch" && !isSelecting && !isOnTheWay(clientX, clientY)) {
      // A scroll moves the page under a pointer that is at rest, which must not undo what the keys do.
      if (cursor.hasFocus && (target === button || (!event.movementX && !event.movementY))) return;
      button.blur();
      pointAt(target);
    }
  });
  document.addEventListener("pointerdown", ({ target, pointerType }) => {
    isSelecting = target !== button && pointerType !== "touch";
    if (isSelecting) cursor.show(undefined);
  });
  document.addEventListener("pointerup", ({ target, pointerType }) => {
    isSelecting = false;
    if (target !== button) showSelection();
    // A finger that scrolls ends in `pointercancel`, so this was a tap.
    if (pointerType === "touch") pointAt(target);
  });
  document.addEventListener("selectionchange", () => isSelecting || showSelection());

  button.addEventListener("pointerdown", ({ pointerId, button: which }) => {
    isDragging = which === 0 && !cursor.pick?.selection;
    if (isDragging) button.setPointerCapture(pointerId);
  });
  button.addEventListener("lostpointercapture", () => {
    // A finger that has moved sends no click.
    if (cursor.pick?.from !== cursor.pick?.to) cursor.comment();
    isDragging = false;
  });
  // Pressing the button must not end the selection that it is about.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", () => cursor.comment());
}

/** Whether the pointer is in the margin between a passage and the button beside it. */
function isOnTheWay(x: number, y: number): boolean {
  const box = cursor.pick?.to.getBoundingClientRect();
  const { left } = cursor.button.getBoundingClientRect();
  return box !== undefined && x >= left - 8 && x <= box.left && y >= box.top && y <= box.bottom;
}

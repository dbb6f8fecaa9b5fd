import { holdPlace, onShortcut } from "@plandiff/html/viewer";
import type { CommentsState } from "../../comments/protocol.ts";
import { diffs, frame } from "../page-frame.ts";
import { draw, redraw } from "./draw.tsx";
import { cursor } from "./picking/cursor.ts";
import { listenToKeys, startPicking } from "./picking/keyboard.ts";
import { listenToPointer } from "./picking/pointer.ts";
import { entries } from "./places/entries.ts";
import { stepToThread } from "./places/go-to.ts";
import { clearCopiedMarks } from "./places/marks.ts";
import { page, type ShownPage } from "./places/page.ts";
import type { Backend } from "./state/backend.ts";
import { keepSending } from "./state/outbox.ts";
import { type Part, seen } from "./state/seen.ts";
import { store } from "./state/store.ts";

export type { ShownPage } from "./places/page.ts";
export type { Backend } from "./state/backend.ts";
export { followRenames } from "./state/drafts.ts";
export type { Part } from "./state/seen.ts";
export { useStore } from "./state/store.ts";
export { type Item, StoredItems } from "./state/stored-items.ts";
export { FinishReview } from "./views/finish-review.tsx";
export { SinceLastReview } from "./views/since-review.tsx";
export { ThreadList } from "./views/thread-list.tsx";
export { UnreadChanges } from "./views/unread-changes.tsx";
export { SaveWarnings } from "./views/warnings.tsx";

/**
 * Puts the comments into a page. Call it as soon as the page has drawn a revision. A page that can
 * change gives its `parts`, which are then marked until the reviewer has read what is new in them.
 */
export function showComments(shown: ShownPage, parts?: Part[]): void {
  if (parts) seen.show({ revision: shown.revision, parts });
  Object.assign(page, shown);
  store.revision = shown.revision;
  redraw();
}

/** Starts taking comments. They appear once `receiveComments` has had the first state. */
export function startComments(backend: Backend): void {
  store.backend = backend;
  store.subscribe(draw);
  diffs.subscribe(redraw);
  for (const source of [store, frame]) source.subscribe(() => cursor.refresh());
  followViews();
  document.body.append(cursor.button);
  listenToPointer();
  listenToKeys();
  ignoreStrayClicks();
  onShortcut({
    f: () => document.querySelector<HTMLElement>(".comment-finish")?.click(),
    m: startPicking,
    n: () => stepToThread(1),
    p: () => stepToThread(-1),
  });
  addEventListener("beforeunload", (event) => store.isAtRisk && event.preventDefault());
}

/** Shows a state of the comments, unless a newer one has come first. */
export function receiveComments(state: CommentsState): void {
  const isFirst = !store.state;
  const restorePlace = holdPlace(frame);
  store.receive(state);
  restorePlace();
  if (isFirst) void keepSending();
}

/** A diff swaps its table when the reader switches its view, and when it gets too narrow to split. */
function followViews(): void {
  const hasEntries = (figure: Node): boolean =>
    entries().some(({ place }) => place.diff?.element.contains(figure));
  new MutationObserver((changes) => {
    const figures = changes.map(({ target }) => target as Element).filter(hasEntries);
    figures.forEach(clearCopiedMarks);
    if (figures.length > 0) redraw();
  }).observe(document.body, { subtree: true, attributeFilter: ["data-view"] });

  let width = 0;
  const resizes = new ResizeObserver(([change]) => {
    if (change?.contentRect.width === width) return;
    width = change?.contentRect.width ?? 0;
    requestAnimationFrame(redraw);
  });
  let watched: Element | null = null;
  store.subscribe(() => {
    if (page.header === watched) return;
    watched = page.header;
    resizes.disconnect();
    if (watched) resizes.observe(watched);
  });
}

/** The second half of a double click does not press a button that the first half put in its way. */
function ignoreStrayClicks(): void {
  let first: Element | null = null;
  const check = (event: MouseEvent): void => {
    const button = (event.target as Element).closest("button");
    if (event.detail < 2) first = button;
    else if (button !== first && button?.closest(".comment-card, .comment-since")) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", check, true);
}

import { all, closest, figureOf } from "./dom.ts";
import { addTabStop } from "./line-numbers.ts";
import { markPermalink } from "./permalink.ts";
import { holdPlaceIn } from "./place.ts";
import { isLargePage, steadily } from "./scroll.ts";
import { splitTable } from "./split-table.ts";
import { isSplit, rememberView } from "./storage.ts";

/** The figures that have yet to follow the last switch. */
const waiting = new Set<HTMLElement>();

/** Shows the view that the reader chose for a figure, and builds the split when first wanted. */
export function showView(figure: HTMLElement): void {
  const view = isSplit(figure) ? "split" : "unified";
  const mount = all(".pd-split:empty", figure)[0];
  if (view === "split" && mount) {
    mount.append(splitTable(figure));
    addTabStop(mount);
    if (all("[data-target]", figure)[0]) markPermalink();
  }
  figure.dataset.view = view;
  for (const button of all(".pd-switch>*", figure) as HTMLButtonElement[]) {
    button.ariaPressed = `${button.value === view}`;
  }
}

/** Switches some figures, and keeps the reader's place in `anchor`. The result returns there again. */
function switchAround(anchor: HTMLElement, figures: HTMLElement[]): () => void {
  const restore = holdPlaceIn(anchor);
  for (const figure of figures) {
    waiting.delete(figure);
    showView(figure);
  }
  restore();
  return restore;
}

function isNearWindow(element: HTMLElement): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > -innerHeight && top < 2 * innerHeight;
}

/** Handles a click on the view switch. Diffs near the window switch at once, and others when idle. */
export function switchView({ target }: Event): void {
  const button = closest(target, ".pd-switch>*") as HTMLButtonElement | null;
  if (!button) return;
  const figure = figureOf(button);
  const figures = all(".plandiff[data-revision]");
  rememberView(figure, button.value === "split");
  for (const other of figures) waiting.add(other);
  // Safari has no idle callbacks.
  const first = "requestIdleCallback" in window ? figures.filter(isNearWindow) : figures;
  steadily(switchAround(figure, first));
  for (const other of waiting) {
    const follow = (): void => {
      if (waiting.has(other)) switchAround(other, [other]);
    };
    requestIdleCallback(follow, { timeout: 2000 });
  }
}

/** Completes a switch at once, for what relies on the page's final height, such as a reload. */
export function finishSwitch(): void {
  const figures = waiting.size > 0 ? all(".plandiff") : [];
  const anchor = figures.find((each) => each.getBoundingClientRect().bottom > 0) ?? figures.at(-1);
  if (anchor) switchAround(anchor, [...waiting]);
}

/** Takes the End key to the real end of a page whose height is guessed, or still changing. */
export function goToEnd(event: KeyboardEvent): void {
  const { key, metaKey, target, defaultPrevented } = event;
  const goesToEnd = key === "End" || (metaKey && key === "ArrowDown");
  if ((waiting.size === 0 && !isLargePage()) || !goesToEnd || defaultPrevented) return;
  if (target instanceof Element && target.matches(":read-write,select")) return;
  finishSwitch();
  // Chromium drops its own animated scroll when the height has just changed.
  if (isLargePage()) event.preventDefault();
  steadily(() => scrollTo({ top: document.documentElement.scrollHeight, behavior: "instant" }));
}

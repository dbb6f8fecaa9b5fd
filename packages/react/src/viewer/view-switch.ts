import { all, closest, figureOf, scrollAndSettle } from "./dom.ts";
import { markPermalink } from "./permalink.ts";
import { splitTable } from "./split-table.ts";
import { isSplit, rememberView } from "./storage.ts";

/** Shows the view that the reader chose for a figure, and builds the split when first wanted. */
export function showView(figure: HTMLElement): void {
  const view = isSplit(figure) ? "split" : "unified";
  if (view === "split") {
    all(".pd-split:empty", figure)[0]?.append(
      splitTable(all(".pd-unified", figure)[0] as HTMLTableElement),
    );
  }
  figure.dataset.view = view;
  for (const button of all(".pd-switch>*", figure) as HTMLButtonElement[]) {
    button.ariaPressed = `${button.value === view}`;
  }
  if (all("[data-target]", figure)[0]) markPermalink(false);
}

/** Records where elements are on screen, and returns a function that scrolls them back there. */
function saveScrollPositions(...elements: HTMLElement[]): () => void {
  const tops = elements.map((element) => element.getBoundingClientRect().top);
  return () =>
    elements.forEach((element, index) => {
      // Any ancestor may be the one that scrolls.
      for (let parent = element.parentElement; parent; parent = parent.parentElement) {
        const top = element.getBoundingClientRect().top - (tops[index] as number);
        parent.scrollBy({ top, behavior: "instant" });
      }
    });
}

function isNearWindow(element: HTMLElement): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > -innerHeight && top < 2 * innerHeight;
}

/** Handles a click on the view switch. Diffs near the viewport switch at once, and others when idle. */
export function switchView({ target }: Event): void {
  const button = closest(target, ".pd-switch>*") as HTMLButtonElement | null;
  if (!button) return;
  const figure = figureOf(button);
  const figures = all(".plandiff");
  const near = figures.filter(isNearWindow);
  // A stuck header does not move with its figure, so the figure is put back first.
  const restore = saveScrollPositions(figure, button);
  rememberView(figure, button.value === "split");
  for (const other of figures) {
    // Safari has no idle callbacks, nor the scroll anchoring that hides a late change above.
    if (near.includes(other) || !window.requestIdleCallback) showView(other);
    else {
      requestIdleCallback(() => {
        showView(other);
        // Lays it out within the idle time. Left to the next frame, many would pile up there.
        other.getBoundingClientRect();
      });
    }
  }
  scrollAndSettle(restore);
}

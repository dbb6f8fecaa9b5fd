import { all, closest, figureOf } from "./dom.ts";
import { markPermalink } from "./permalink.ts";
import { splitTable } from "./split-table.ts";
import { rememberView } from "./storage.ts";

/** Shows one view of a figure, and builds the split the first time that it is wanted. */
export function showView(figure: HTMLElement, split: boolean): void {
  const view = split ? "split" : "unified";
  if (split) {
    all(".pd-split:empty", figure)[0]?.append(
      splitTable(all(".pd-unified", figure)[0] as HTMLTableElement),
    );
  }
  figure.dataset.view = view;
  for (const button of all(".pd-switch>*", figure) as HTMLButtonElement[]) {
    button.ariaPressed = `${button.value === view}`;
  }
}

/** Notes where an element is on screen, and returns a function that scrolls it back there. */
function holdPosition(element: HTMLElement): () => void {
  const { top } = element.getBoundingClientRect();
  return () => {
    // Any ancestor may be the one that scrolls.
    for (let parent = element.parentElement; parent; parent = parent.parentElement) {
      parent.scrollBy({ top: element.getBoundingClientRect().top - top, behavior: "instant" });
    }
  };
}

/** Carries out a click on the view switch, for every diff of that plan. */
export function switchView({ target }: Event): void {
  const button = closest(target, ".pd-switch>*") as HTMLButtonElement | null;
  if (!button) return;
  const figure = figureOf(button);
  const revision = figure.dataset.revision as string;
  const split = button.value === "split";
  // A stuck header does not move with its figure, so the figure is put back first.
  const restorers = [figure, button].map(holdPosition);
  for (const other of all(".plandiff")) {
    if (other.dataset.revision === revision) showView(other, split);
  }
  markPermalink(false);
  for (const restore of restorers) restore();
  rememberView(revision, split);
}

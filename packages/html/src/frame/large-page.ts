import { guessHeight } from "@plandiff/react/viewer";
import { largeRows } from "../large-rows.ts";

const captionLines = 2;

/**
 * Gives diffs that have just come onto the page the heights that stand in while their layout is
 * skipped. A live page may have become large with them.
 */
export function prepareToSkip(figures: Iterable<HTMLElement>): void {
  for (const figure of figures) {
    const table = figure.querySelector<HTMLTableElement>(".pd-unified");
    guessHeight(figure, captionLines + (table?.rows.length ?? 1));
    for (const group of table?.tBodies ?? []) guessHeight(group, group.rows.length);
  }
  if (document.getElementsByTagName("tr")[largeRows - 1]) document.body.classList.add("plan-large");
}

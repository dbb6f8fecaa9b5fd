import { all } from "./dom.ts";

/** For a row of either view, the row that shows the same line in the other. */
export const counterparts = new WeakMap<Element, Element>();

const topOf = (element: Element): number => element.getBoundingClientRect().top;
const bottomOf = (element: Element): number => element.getBoundingClientRect().bottom;

/** Pages scroll by whole pixels. Carrying the rest over keeps many small moves from adding up. */
let remainder = 0;

/** Measures a position in the window, and returns a function that scrolls it back there. */
function hold(figure: HTMLElement, position: () => number): () => void {
  const wanted = position() - remainder;
  return () => {
    remainder = 0;
    // Any ancestor may be the one that scrolls.
    for (let parent = figure.parentElement; parent; parent = parent.parentElement) {
      const top = position() - wanted;
      // Even a scroll by nothing would stop one that the reader has begun.
      if (Math.abs(top) < 1) {
        remainder = top;
        return;
      }
      parent.scrollBy({ top, behavior: "instant" });
    }
  };
}

/** The first row in sight, when the reader has scrolled past the start of the figure. */
function rowBeingRead(figure: HTMLElement): Element | undefined {
  const edge = Math.max(0, bottomOf(all("figcaption", figure)[0] as HTMLElement));
  const rows = all(".pd-unified>tbody>tr,.pd-split>table>tbody>tr", figure).filter((row) =>
    row.checkVisibility(),
  );
  if (!rows[0] || topOf(rows[0]) >= edge - 1) return undefined;
  return rows.find((row) => bottomOf(row) > edge + 1);
}

/**
 * Call this before a figure changes its view, and the result afterwards. What the reader was
 * looking at, in the figure or after it, is then where it was.
 */
export function holdPlace(figure: HTMLElement): () => void {
  if (bottomOf(figure) <= 0) return hold(figure, () => bottomOf(figure));
  if (topOf(figure) >= innerHeight) return () => {};
  const row = rowBeingRead(figure);
  if (!row) return hold(figure, () => topOf(figure));
  return hold(figure, () => {
    const other = counterparts.get(row);
    if (row.checkVisibility() || !other) return topOf(row);
    // A split row shows two lines, and switching back should return to this one.
    counterparts.set(other, row);
    return topOf(other);
  });
}

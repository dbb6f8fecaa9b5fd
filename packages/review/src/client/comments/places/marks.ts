/** Some code cells, or a passage. */
export type Marked = readonly Element[] | Range;

const markedCells = new Map<string, Set<Element>>();

/**
 * Gives a mark to these lines and passages alone. A cell gets the attribute `data-NAME`. A passage
 * gets the highlight `NAME`, which leaves the markup as it is.
 */
export function mark(name: "commented" | "drafted" | "picked", all: readonly Marked[]): void {
  const cells = new Set(all.flatMap((each) => (each instanceof Range ? [] : each)));
  for (const cell of markedCells.get(name) ?? []) {
    if (!cells.has(cell)) cell.removeAttribute(`data-${name}`);
  }
  for (const cell of cells) cell.toggleAttribute(`data-${name}`, true);
  markedCells.set(name, cells);
  CSS.highlights?.set(name, new Highlight(...all.filter((each) => each instanceof Range)));
}

/** The split view is made of copies of cells, whose marks nothing would otherwise take off. */
export function clearCopiedMarks(figure: Element): void {
  for (const name of markedCells.keys()) {
    for (const cell of figure.querySelectorAll(`[data-${name}]`)) {
      cell.removeAttribute(`data-${name}`);
    }
  }
}

/** Gives each diff and hunk of a large page a height to stand in until it has been laid out. */
export function guessHeights(): void {
  const guess = (element: HTMLElement, lines: number): void => {
    element.style.containIntrinsicBlockSize = `auto ${lines}lh`;
  };
  const captionLines = 2;
  for (const figure of document.querySelectorAll<HTMLElement>(".plan-large .plandiff")) {
    const table = figure.querySelector<HTMLTableElement>(".pd-unified");
    guess(figure, captionLines + (table?.rows.length ?? 1));
    for (const hunk of table?.tBodies ?? []) guess(hunk, hunk.rows.length);
  }
}

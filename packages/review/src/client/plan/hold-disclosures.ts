/** Whether the plan itself has a disclosure open. */
const authored = new WeakMap<HTMLDetailsElement, boolean>();

/** Gives the function that opens or closes each replaced disclosure as the reader left it. */
export function holdDisclosures(root: HTMLElement): () => void {
  const before = [...root.querySelectorAll("details")];
  return () => {
    const after = [...root.querySelectorAll("details")];
    const gone = new Set(before.filter((old) => !old.isConnected));
    for (const [index, details] of after.entries()) {
      if (authored.has(details)) continue;
      authored.set(details, details.open);
      // One whose summary was reworded is known by its place.
      const old =
        [...gone].find((each) => summaryOf(each) === summaryOf(details)) ??
        (before.length === after.length ? before[index] : undefined);
      if (old && gone.delete(old) && old.open !== (authored.get(old) ?? false)) {
        details.open = old.open;
      }
    }
  };
}

function summaryOf(details: HTMLDetailsElement): string | null | undefined {
  return details.querySelector("summary")?.textContent;
}

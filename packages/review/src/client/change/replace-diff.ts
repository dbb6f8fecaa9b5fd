import { enhance } from "@plandiff/html/viewer";

const focusable = "button, .pd-card";
const settleFrames = 5;

const all = (host: Element, selector: string): HTMLElement[] => [
  ...host.querySelectorAll<HTMLElement>(selector),
];

/** The hunks of the visible view, unified or split. */
const hunksOf = (host: Element): HTMLElement[] =>
  all(host, "tbody").filter((hunk) => hunk.parentElement?.checkVisibility());

const rowsOf = (hunks: HTMLElement[]): Element[] => hunks.flatMap((hunk) => [...hunk.children]);

const codeOf = (row: Element | undefined): string =>
  row
    ? all(row, "td.c")
        .map((cell) => cell.textContent)
        .join("\n")
    : "";

/** Remembers the first visible line, and returns a function that scrolls it back into position. */
function saveScrollPosition(host: Element, scroller: Element): () => void {
  const { scrollTop } = scroller;
  const edge = scroller.getBoundingClientRect().top;
  const isBelowEdge = (element: Element): boolean => element.getBoundingClientRect().bottom > edge;
  const hunks = hunksOf(host);
  const rows = rowsOf(hunks);
  const first = [...(hunks.find(isBelowEdge)?.children ?? [])].find(isBelowEdge);
  if (!first || host.getBoundingClientRect().top >= edge) {
    return () => scroller.scrollTo({ top: scrollTop });
  }
  const index = rows.indexOf(first);
  const top = first.getBoundingClientRect().top;
  // An edit above renumbers the lines, so the line is found by its text and the lines after it.
  const passage = rows.slice(index, index + 8).map(codeOf);

  return () => {
    const now = rowsOf(hunksOf(host));
    const code = now.map(codeOf);
    let row = now.at(-1);
    let best = -1;
    now.forEach((candidate, at) => {
      const same = passage.filter((text, offset) => code[at + offset] === text).length;
      const score = same - Math.abs(at - index) / (rows.length + now.length);
      if (score > best) [row, best] = [candidate, score];
    });
    // Repeat for a few frames, as nearby lines swap their estimated heights for real ones.
    const settle = (frames: number): void => {
      if (!row?.isConnected) return;
      scroller.scrollBy({ top: row.getBoundingClientRect().top - top });
      if (frames > 0) requestAnimationFrame(() => settle(frames - 1));
    };
    settle(settleFrames);
  };
}

/**
 * Shows a file's markup. When it replaces an earlier version, it keeps the scroll position and
 * focus.
 */
export function replaceDiff(host: HTMLElement, html: string, scroller: Element): void {
  const isUpdate = host.childElementCount > 0;
  const restore = isUpdate ? saveScrollPosition(host, scroller) : undefined;
  const focused = all(host, focusable).indexOf(document.activeElement as HTMLElement);
  host.innerHTML = html;
  // The viewer scrolls to a permalink unless something is already marked, so an update adds a mark.
  if (isUpdate) for (const head of all(host, "thead")) head.dataset.target = "";
  enhance();
  restore?.();
  if (focused !== -1) {
    (all(host, focusable)[focused] ?? (scroller as HTMLElement)).focus({ preventScroll: true });
  }
}

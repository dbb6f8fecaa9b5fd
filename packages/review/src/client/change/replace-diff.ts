import { enhance } from "@plandiff/html/viewer";

const focusable = "button, .pd-card";
const settleFrames = 5;

const all = (host: Element, selector: string): HTMLElement[] => [
  ...host.querySelectorAll<HTMLElement>(selector),
];

/** The hunks of the view that shows. */
const hunksOf = (host: Element): HTMLElement[] =>
  all(host, "tbody").filter((hunk) => hunk.parentElement?.checkVisibility());

const rowsOf = (hunks: HTMLElement[]): Element[] => hunks.flatMap((hunk) => [...hunk.children]);

const codeOf = (row: Element | undefined): string =>
  row
    ? all(row, "td.c")
        .map((cell) => cell.textContent)
        .join("\n")
    : "";

/** Notes the first line in sight, and returns a function that puts it back where it was. */
function holdPlace(host: Element, scroller: Element): () => void {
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
  // An edit above renumbers the lines, so they are known by their text and by what follows it.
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
    // Lines that come near the window trade their estimated heights for real ones.
    const settle = (frames: number): void => {
      if (!row?.isConnected) return;
      scroller.scrollBy({ top: row.getBoundingClientRect().top - top });
      if (frames > 0) requestAnimationFrame(() => settle(frames - 1));
    };
    settle(settleFrames);
  };
}

/** Shows a file's markup. In place of an earlier version, it keeps the reader's line and focus. */
export function replaceDiff(host: HTMLElement, html: string, scroller: Element): void {
  const isUpdate = host.childElementCount > 0;
  const restore = isUpdate ? holdPlace(host, scroller) : undefined;
  const focused = all(host, focusable).indexOf(document.activeElement as HTMLElement);
  host.innerHTML = html;
  // The viewer scrolls to a permalink, unless the figure has a mark already for it to move.
  if (isUpdate) for (const head of all(host, "thead")) head.dataset.target = "";
  enhance();
  restore?.();
  if (focused !== -1) {
    (all(host, focusable)[focused] ?? (scroller as HTMLElement)).focus({ preventScroll: true });
  }
}

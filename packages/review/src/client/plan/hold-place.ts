const lineLike = ":is(h1, h2, h3, h4, h5, h6, p, li, pre, summary, td.c):not(nav *)";
const stepPx = 24;
const settlingFrames = 5;

/**
 * Notes what the reader is looking at, from `from` pixels down, and gives the function that scrolls
 * it back to the same spot after the page has changed.
 */
export function holdPlace(root: HTMLElement, from: number): () => void {
  const { scrollY: top } = window;
  if (top === 0) return () => {};
  const before = linesByText(root);
  const seen = inWindow(root, from).map((line) => ({ line, y: line.getBoundingClientRect().top }));

  return () => {
    const after = linesByText(root);
    for (const { line, y } of seen) {
      // A replaced line is known by its text, unless the number of lines like it has changed.
      const [was = [], now = []] = [before, after].map((lines) => lines.get(keyOf(line)));
      const anchor = line.isConnected ? line : now.length === was.length && now[was.indexOf(line)];
      if (!anchor) continue;
      settle(() => scrollBy({ top: anchor.getBoundingClientRect().top - y, behavior: "instant" }));
      return;
    }
    scrollTo({ top, behavior: "instant" });
  };
}

/** Asks by point, since measuring every line would lay out the hunks that the browser skips. */
function inWindow(root: HTMLElement, from: number): Element[] {
  const { left = 0, width = 0 } = root.querySelector("main")?.getBoundingClientRect() ?? {};
  const found = new Set<Element>();
  for (let y = from + stepPx / 2; y < innerHeight; y += stepPx) {
    const element = document.elementFromPoint(left + width / 3, y)?.closest(lineLike);
    if (element && root.contains(element)) found.add(element);
  }
  return [...found];
}

function linesByText(root: HTMLElement): Map<string, Element[]> {
  const lines = new Map<string, Element[]>();
  for (const line of root.querySelectorAll(lineLike)) {
    const key = keyOf(line);
    if (!lines.get(key)?.push(line)) lines.set(key, [line]);
  }
  return lines;
}

function keyOf(line: Element): string {
  return `${line.closest(".pd-split") ? "split" : "unified"} ${line.textContent}`;
}

/** Hunks near the window trade their estimated heights for real ones over the next few frames. */
function settle(scroll: () => void, frames = settlingFrames): void {
  scroll();
  // A hidden tab has no frames, and would scroll only once the reader is back.
  if (frames > 0 && !document.hidden) requestAnimationFrame(() => settle(scroll, frames - 1));
}

import { type Frame, topEdge, topOf } from "@plandiff/html/viewer";

const lineLike = ":is(h1, h2, h3, h4, h5, h6, p, li, pre, summary, td.c):not(nav *)";
const stepPx = 24;

/**
 * Notes what the reader is looking at, and gives the function that scrolls it back to the same spot
 * afterwards. Lines may be replaced only inside `changing`.
 */
export function holdPlace(frame: Frame, changing?: Element): () => void {
  const { current, hasChosen } = frame;
  const { scrollY: top } = window;
  const keepChoice = (): void => frame.choose(hasChosen ? current : undefined);
  // What is being written stays in view, even if its line goes.
  const draft = draftInWindow();
  if (top === 0 && !draft) return keepChoice;
  const before = linesByText(changing);
  const file = current && frame.elementOf(current);
  // A folded diff, or one that has not come yet, has no line to go by.
  const anchors = file && hasChosen && topOf(file) >= topEdge() ? [file] : [];
  anchors.push(...linesInWindow(), ...(file ? [file] : []));
  if (draft) anchors.unshift(draft);
  const seen = anchors.map((line) => ({ line: line as Element, y: topOf(line) }));

  return () => {
    const after = linesByText(changing);
    for (const { line, y } of seen) {
      // A replaced line is known by its text, unless the number of lines like it has changed.
      const [was = [], now = []] = [before, after].map((lines) => lines.get(keyOf(line)));
      const successor = now.length === was.length ? now[was.indexOf(line)] : undefined;
      const anchor = line.isConnected ? line : successor;
      if (!anchor?.checkVisibility()) continue;
      moveTo(anchor, y);
      keepChoice();
      return;
    }
    scrollTo({ top });
  };
}

/** Scrolls until an element starts at `y`. Any scroll ends a smooth one, so a needless one is spared. */
export function moveTo(element: Element, y: number): void {
  const distance = topOf(element) - y;
  if (Math.abs(distance) >= 1) scrollBy(0, distance);
}

function draftInWindow(): HTMLElement | undefined {
  const drafts = [...document.querySelectorAll<HTMLElement>(".comment-editor")].filter((editor) => {
    const { top, bottom } = editor.getBoundingClientRect();
    return bottom > topEdge() && top < innerHeight;
  });
  return drafts.find((editor) => editor.matches(":focus-within")) ?? drafts[0];
}

/** Asks by point, which is quicker than measuring every line. */
function linesInWindow(): HTMLElement[] {
  const main = document.querySelector("main");
  const { left = 0, width = 0 } = main?.getBoundingClientRect() ?? {};
  const found = new Set<HTMLElement>();
  for (let y = topEdge() + stepPx / 2; y < innerHeight; y += stepPx) {
    const element = document.elementFromPoint(left + width / 3, y)?.closest<HTMLElement>(lineLike);
    if (element && main?.contains(element)) found.add(element);
  }
  return [...found];
}

function linesByText(root: Element | undefined): Map<string, Element[]> {
  const lines = new Map<string, Element[]>();
  for (const line of root?.querySelectorAll(lineLike) ?? []) {
    const key = keyOf(line);
    if (!lines.get(key)?.push(line)) lines.set(key, [line]);
  }
  return lines;
}

function keyOf(line: Element): string {
  return `${line.closest(".pd-split") ? "split" : "unified"} ${line.textContent}`;
}

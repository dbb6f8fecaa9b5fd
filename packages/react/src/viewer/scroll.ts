/** Where an element starts in the window. */
export function topOf(element: Element): number {
  return element.getBoundingClientRect().top;
}

/** Pages scroll by whole pixels. Carrying the rest over keeps many small moves from adding up. */
let remainder = 0;

/** Scrolls whichever of an element's ancestors can, until `distance` is nothing. */
export function scrollAway(element: Element, distance: () => number): void {
  const carried = remainder;
  remainder = 0;
  let parent: Element | null = element.parentElement ?? element;
  for (; parent; parent = parent.parentElement) {
    const top = distance() + carried;
    // Even a scroll by nothing would stop one that the reader has begun.
    if (Math.abs(top) < 1) {
      remainder = top;
      return;
    }
    parent.scrollBy({ top, behavior: "instant" });
  }
}

/** Scrolls until an element starts at `top`. */
export function moveTo(element: Element, top: number): void {
  scrollAway(element, () => topOf(element) - top);
}

/** Whether the page skips the layout of what is out of sight, and so guesses its height. */
export function isLargePage(): boolean {
  return document.body.matches(".plan-large");
}

/** Gives an element a height, in lines, to stand in until a large page has laid it out. */
export function guessHeight(element: HTMLElement, lines: number): void {
  element.style.containIntrinsicBlockSize = `auto ${lines}lh`;
}

/** The events by which the reader takes over from a script that scrolls. */
export const readerInput: string[] = ["wheel", "keydown", "pointerdown"];
let nextFrame = 0;
const stop = (): void => cancelAnimationFrame(nextFrame);

/**
 * Scrolls. On a large page it does so again for a few frames, while real heights replace the
 * guessed ones, unless the reader takes over.
 */
export function steadily(scroll: () => void, frames: number = isLargePage() ? 8 : 0): void {
  stop();
  scroll();
  if (frames === 0) return;
  for (const type of readerInput) addEventListener(type, stop, true);
  nextFrame = requestAnimationFrame(() => steadily(scroll, frames - 1));
}

import type { Frame } from "./frame.ts";
import { stepToFile } from "./navigation.ts";
import type { FrameFile } from "./outline.ts";

/** Whether a key belongs to an input method. Safari ends the composition before it sends the Enter. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** Calls the action that has a key's name, except while the reader types. Gives the way to stop. */
export function onShortcut(actions: Record<string, () => void>): () => void {
  const listener = (event: KeyboardEvent): void => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || isComposing(event)) return;
    if (event.defaultPrevented || !Object.hasOwn(actions, key)) return;
    if (document.querySelector(":popover-open:not(.frame-sidebar), :modal")) return;
    const isOn = (selector: string): boolean => (target as Element).closest(selector) !== null;
    if (key !== "Escape" && isOn("input:not([type=checkbox]), textarea, select")) return;
    // Arrows also extend a selection, move between line numbers, and scroll what has a scroll bar.
    const hasOwnUse = event.shiftKey || isOn("[tabindex='0']:not(.pd-card), td > a, pre");
    if (key.startsWith("Arrow") && hasOwnUse) return;
    // Escape may also have a drawer to close.
    if (key !== "Escape") event.preventDefault();
    actions[key]?.();
  };
  document.addEventListener("keydown", listener);
  return () => document.removeEventListener("keydown", listener);
}

/** Listens for the keys that move between diffs, and for the controls in their captions. */
export function listenForInput(frame: Frame): void {
  const next = (): void => stepToFile(frame, 1);
  const previous = (): void => stepToFile(frame, -1);
  // In a stretch of prose the current diff is the next one, which the reader has not seen yet.
  const inSight = (action: (file: FrameFile) => void) => (): void => {
    const { current } = frame;
    const box = current && frame.elementOf(current)?.getBoundingClientRect();
    if (!box || current.entry || box.top > innerHeight || box.bottom < 0) return;
    frame.choose(current);
    action(current);
  };
  onShortcut({
    j: next,
    k: previous,
    ArrowRight: next,
    ArrowLeft: previous,
    x: inSight((file) => frame.setFolded(file, !frame.isFolded(file))),
    v: inSight((file) => frame.setViewed(file, !frame.isViewed(file))),
  });

  document.addEventListener("click", ({ target }) => {
    const control = (target as Element).closest(
      ".frame-fold, .frame-unfold, .frame-viewed > input",
    );
    const file = control && frame.fileAround(control);
    if (!file) return;
    frame.choose(file);
    if (control instanceof HTMLInputElement) frame.setViewed(file, control.checked);
    else frame.setFolded(file, !frame.isFolded(file));
    if (!control.matches(".frame-unfold")) return;
    frame
      .elementOf(file)
      ?.querySelector<HTMLElement>(".frame-fold")
      ?.focus({ preventScroll: true });
  });
  document.addEventListener("beforematch", ({ target }) => {
    const file = frame.fileAround(target as Node);
    if (file) frame.setFolded(file, false);
  });
}

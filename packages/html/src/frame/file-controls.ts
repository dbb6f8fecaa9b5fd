import type { FrameFile } from "./outline.ts";
import { formatCount } from "./text.tsx";

/** How the reader has left a diff. */
export interface FileState {
  isFolded: boolean;
  isViewed: boolean;
}

/** The figures of a file. One whose type changed has two. */
export function figuresIn(element: HTMLElement): HTMLElement[] {
  return element.matches(".plandiff")
    ? [element]
    : [...element.querySelectorAll<HTMLElement>(".plandiff")];
}

/** Gives a diff its fold button and its Viewed box if it lacks them, and shows its state. */
export function showFileState(element: HTMLElement, file: FrameFile, state: FileState): void {
  for (const figure of figuresIn(element)) {
    if (!figure.querySelector(".frame-fold")) addControls(figure, file);
    figure.toggleAttribute("data-folded", state.isFolded);
    figure.toggleAttribute("data-viewed", state.isViewed);
    figure.querySelector(".frame-fold")?.setAttribute("aria-expanded", `${!state.isFolded}`);
    (figure.querySelector(".frame-viewed > input") as HTMLInputElement).checked = state.isViewed;
    for (const body of figure.querySelectorAll(":scope > :is(table, .pd-split, .pd-summary)")) {
      // Find-in-page still searches what is hidden in this way, and fires `beforematch` on it.
      if (state.isFolded) body.setAttribute("hidden", "until-found");
      else body.removeAttribute("hidden");
    }
  }
}

function addControls(figure: HTMLElement, { bulk, added, removed }: FrameFile): void {
  const caption = figure.querySelector("figcaption") as HTMLElement;
  caption.insertAdjacentHTML(
    "afterbegin",
    '<button type="button" class="frame-fold" aria-label="Lines" title="Fold or unfold (x)"></button>',
  );
  caption.insertAdjacentHTML(
    "beforeend",
    '<label class="frame-viewed" title="Viewed (v)"><input type="checkbox"><span>Viewed</span></label>',
  );
  for (const control of caption.querySelectorAll(".frame-fold, .frame-viewed > input")) {
    control.setAttribute("aria-describedby", figure.getAttribute("aria-labelledby") ?? "");
  }
  if (!bulk) return;
  const lines = `${formatCount(added + removed)} changed ${added + removed === 1 ? "line" : "lines"}`;
  figure.insertAdjacentHTML(
    "beforeend",
    `<button type="button" class="frame-unfold"><span>${bulk}</span> <b>Show ${lines}</b></button>`,
  );
}

import { all } from "./dom.ts";

/** Shows a short message at the foot of the window, and has screen readers say it. */
export function announce(figure: HTMLElement, text: string): void {
  const spoken = document.createElement("pd-v");
  spoken.textContent = text;
  all(".pd-controls>[role=status]", figure)[0]?.replaceChildren(spoken);

  // This is outside the figure, so that it is in sight even when the figure's caption is not.
  all(".pd-message")[0]?.remove();
  const shown = document.body.appendChild(document.createElement("div"));
  shown.className = "pd-message";
  shown.ariaHidden = "true";
  shown.dataset.text = text;
  setTimeout(() => {
    spoken.remove();
    shown.remove();
  }, 4000);
}

/** Puts text on the clipboard, and tells whether the browser allowed it. */
export async function writeClipboard(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

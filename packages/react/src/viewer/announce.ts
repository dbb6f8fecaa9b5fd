import { all } from "./dom.ts";

/** Shows a short message at the foot of the window, and has screen readers say it. */
export function announce(figure: HTMLElement, text: string): void {
  for (const earlier of all(".pd-message")) earlier.remove();
  const message = document.createElement("span");
  message.className = "pd-message";
  message.textContent = text;
  // As a popover it is in sight even when the figure's caption is not.
  message.popover = "manual";
  all(".pd-controls>[role=status]", figure)[0]?.append(message);
  if (message.isConnected) message.showPopover();
  setTimeout(() => message.remove(), 4000);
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

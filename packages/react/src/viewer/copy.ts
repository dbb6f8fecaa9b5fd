import { codeText } from "./code-text.ts";
import { all, closest, figureOf, unifiedRows } from "./dom.ts";

/** What the copy actions need and the table does not show. A snippet has no patch header. */
export interface CopySource {
  path?: string;
  header?: string;
}

/** Reads the figure's `data-source`. It is JSON, so that any character survives HTML parsing. */
export function copySource(figure: HTMLElement): CopySource {
  return JSON.parse(figure.dataset.source as string);
}

function rowText(row: HTMLElement, asPatch: boolean): string {
  if (row.matches(asPatch ? ".m" : ".m,.h,.r")) return "";
  const cell = row.lastChild as HTMLElement;
  const text = codeText(cell) + (cell.matches(".w") ? "\r" : "");
  if (!asPatch) return text + (cell.matches(".z") ? "" : "\n");
  const marker = row.matches(".h") ? "" : row.matches(".a") ? "+" : row.matches(".r") ? "-" : " ";
  return marker + text + (cell.matches(".z") ? "\n\\ No newline at end of file\n" : "\n");
}

function textToCopy(figure: HTMLElement, action: string): string {
  const { path = "", header = "" } = copySource(figure);
  if (action === "path") return path;
  const asPatch = action === "patch";
  const lines = unifiedRows(figure).map((row) => rowText(row, asPatch));
  return (asPatch ? header : "") + lines.join("");
}

/** Handles a click in a copy menu, then shows and announces whether the copy worked. */
export async function copyFromMenu({ target }: Event): Promise<void> {
  const button = closest(target, ".pd-menu>*") as HTMLButtonElement | null;
  if (!button) return;
  const figure = figureOf(button);
  const message = document.createElement("span");
  button.parentElement?.hidePopover();
  try {
    await navigator.clipboard.writeText(textToCopy(figure, button.value));
    message.textContent = `Copied ${button.value}`;
  } catch {
    message.textContent = "Copy failed";
  }
  all("[role=status]", figure)[0]?.replaceChildren(message);
  setTimeout(() => message.remove(), 3000);
}

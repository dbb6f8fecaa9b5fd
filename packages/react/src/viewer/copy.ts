import { announce, writeClipboard } from "./announce.ts";
import { codeText } from "./code-text.ts";
import { closest, figureOf, unifiedRows } from "./dom.ts";

/** What the copy actions need and the table does not show. Without a header there is no patch. */
export interface CopySource {
  path?: string;
  header?: string;
}

/** Reads the figure's `data-source`. It is JSON, so that any character survives HTML parsing. */
export function copySource(figure: HTMLElement): CopySource {
  return JSON.parse(figure.dataset.source as string);
}

function patchLine(row: HTMLElement): string {
  const cell = row.lastChild as HTMLElement;
  const marker = row.matches(".h") ? "" : row.matches(".a") ? "+" : row.matches(".r") ? "-" : " ";
  const text = marker + codeText(cell) + (cell.matches(".w") ? "\r\n" : "\n");
  return cell.matches(".z") ? `${text}\\ No newline at end of file\n` : text;
}

/** The new side's lines. A line that is not code stands for those left out between two hunks. */
function newCode(rows: HTMLElement[]): string {
  let text = "";
  let nextLine = 0;
  for (const row of rows) {
    const cell = row.lastChild as HTMLElement;
    if (row.matches(".h")) {
      const [, start, count] = /\+(\d+)(?:,(\d+))?/.exec(codeText(cell)) ?? [];
      // A hunk with no new lines gives the line before it.
      const firstLine = Number(start) + (count === "0" ? 1 : 0);
      const gap = firstLine - nextLine;
      if (text && gap > 0) text += `... ${gap} ${gap === 1 ? "line" : "lines"} not shown ...\n`;
      nextLine = firstLine;
    } else if (!row.matches(".r")) {
      text += codeText(cell) + (cell.matches(".w") ? "\r" : "") + (cell.matches(".z") ? "" : "\n");
      nextLine++;
    }
  }
  return text;
}

function textToCopy(figure: HTMLElement, action: string): string {
  const { path = "", header = "" } = copySource(figure);
  if (action === "path") return path;
  const rows = unifiedRows(figure).filter((row) => !row.matches(".m"));
  return action === "patch" ? header + rows.map(patchLine).join("") : newCode(rows);
}

/** Handles a click in a copy menu, then shows and announces whether the copy worked. */
export async function copyFromMenu({ target }: Event): Promise<void> {
  const button = closest(target, ".pd-menu>*") as HTMLButtonElement | null;
  if (!button) return;
  const figure = figureOf(button);
  button.parentElement?.hidePopover();
  const copied = await writeClipboard(textToCopy(figure, button.value));
  announce(figure, copied ? `Copied ${button.value}` : "Copy failed");
}

import { copySource } from "./copy.ts";
import { all, figureOf } from "./dom.ts";

/** Selects the cells that hold a line number. */
export const numberCell = "td:not(.c,[colspan],.pd-prose *,:empty)";

/** A split cell has its side as a class. In a unified row, the new number is the last cell but one. */
export function sideOf(cell: Element): "L" | "R" {
  return cell.matches(":nth-last-child(2):not(.L)") ? "R" : "L";
}

/** A short hash (FNV-1a) of a figure's path, by which a link finds the file once its diff has changed. */
function fileKey(figure: HTMLElement): string | undefined {
  const { path } = copySource(figure);
  if (path === undefined) return undefined;
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(path)) hash = Math.imul(hash ^ byte, 0x01000193);
  return `f${(hash >>> 0).toString(36)}`;
}

/** The address of the line whose number is in `cell`: `#<figure id>-<file key>-R13`. */
export function lineAddress(cell: HTMLElement): string {
  const figure = figureOf(cell);
  const parts = [figure.id, fileKey(figure), sideOf(cell) + cell.textContent];
  return new URL(`#${parts.filter(Boolean).join("-")}`, location.href).href;
}

// A figure's id is `<content key>-<plan key>`, and only the second changes with the plan's prose.
// The file key is optional.
const linePattern = /^#((\w+-)[\w-]+?)(?:-(f\w+))?-([LR])(\d+)$/;

/** What the address points to. There are no `cells` when the file is here but that line is not. */
export function addressedLine(): { figure: HTMLElement; cells: HTMLElement[] } | undefined {
  const [, id, contentKey, file, side, number] = linePattern.exec(location.hash) ?? [];
  if (!id) return undefined;
  const cellsIn = (figure: HTMLElement): HTMLElement[] =>
    all(numberCell, figure).filter((cell) => cell.textContent === number && sideOf(cell) === side);

  const same = all(`.plandiff[id="${id}"]`)[0] ?? all(`.plandiff[id^="${contentKey}"]`)[0];
  if (same) return { figure: same, cells: cellsIn(same) };
  // In a changed diff that number may be another line, so it only chooses among the file's diffs.
  const ofFile = file ? all(".plandiff").filter((figure) => fileKey(figure) === file) : [];
  const figure = ofFile.find((each) => cellsIn(each).length > 0) ?? ofFile[0];
  return figure && { figure, cells: [] };
}

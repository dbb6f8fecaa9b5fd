import type { Side } from "@plandiff/core";
import { all } from "./dom.ts";

const codeCell = "td.c";
/** Selects the cells that are not on a side. In the unified view, context is on both. */
const notOn = { old: ".R, .a > *", new: ".L, .r > *" };

/** A line of code in a figure. Scripts outside the viewer ask this, and know none of its classes. */
export class FigureLine {
  constructor(readonly cell: HTMLElement) {}

  get kind(): "added" | "removed" | "context" {
    if (this.cell.matches(".a, .a > *")) return "added";
    return this.cell.matches(".r, .r > *") ? "removed" : "context";
  }

  get row(): HTMLTableRowElement {
    return this.cell.parentElement as HTMLTableRowElement;
  }

  /** Its row, or the row of annotations that belongs right after that. */
  get lastRow(): Element {
    const next = this.row.nextElementSibling;
    return next?.matches(".m") ? next : this.row;
  }

  /** A line that is on both sides counts as new. */
  get side(): Side {
    return this.isOn("new") ? "new" : "old";
  }

  isOn(side: Side): boolean {
    return !this.cell.matches(notOn[side]);
  }

  /** Its number on a side, if the figure shows numbers. */
  number(side: Side): number | undefined {
    const isBeside = side === "new" || this.cell.matches(".L");
    const gutter = isBeside ? this.cell.previousElementSibling : this.row.firstElementChild;
    return (gutter?.matches(":not(.c)") && Number(gutter.textContent)) || undefined;
  }

  /** In the split view, the line of its row that is on a side. */
  across(side: Side): FigureLine | undefined {
    return lineAt(this.row.querySelector(`:scope > .c.${side === "old" ? "L" : "R"}`));
  }
}

/** The table of the view that a figure shows. A narrow one is unified, whatever the reader chose. */
export function shownTable(figure: Element): Element | null {
  const split = figure.querySelector(":scope > .pd-split:not(:empty)");
  const isSplit = split && getComputedStyle(split).display !== "none";
  return isSplit ? split.firstElementChild : figure.querySelector(":scope > .pd-unified");
}

/** The lines of one side of a figure, in the view that it shows. */
export function figureLines(figure: Element, side: Side): FigureLine[] {
  const table = shownTable(figure);
  const cells = table ? all(`${codeCell}:not(${notOn[side]})`, table) : [];
  return cells.map((cell) => new FigureLine(cell));
}

/** The line that an element is part of. A line's number stands for the line. */
export function lineAt(element: Element | null): FigureLine | undefined {
  if (element?.closest(".pd-prose")) return undefined;
  let cell = element?.closest(".plandiff td:not([colspan])");
  while (cell && !cell.matches(codeCell)) cell = cell.nextElementSibling;
  return cell ? new FigureLine(cell as HTMLElement) : undefined;
}

import { groupRows } from "../row-groups.ts";
import { all, unifiedRows } from "./dom.ts";
import { counterparts } from "./place.ts";
import { guessHeight } from "./scroll.ts";

type Row = HTMLTableRowElement;
type Side = "old" | "new";

function appendCopy<T extends Node>(parent: Node, node: T): T {
  return parent.appendChild(node.cloneNode(true) as T);
}

function link(unified: Element, split: Element): void {
  counterparts.set(unified, split).set(split, unified);
}

/** A new or a deleted file has only one side to show. */
function sidesOf(figure: HTMLElement): Side[] {
  const status = all(".pd-badge[data-status]", figure)[0]?.dataset.status;
  if (status === "added") return ["new"];
  return status === "deleted" ? ["old"] : ["old", "new"];
}

/** Builds the split view from copies of the unified table's cells. */
export function splitTable(figure: HTMLElement): HTMLTableElement {
  const unified = all(".pd-unified", figure)[0] as HTMLTableElement;
  const sides = sidesOf(figure);
  const numbered = unified.querySelector("th.n");
  const cellsPerSide = numbered ? 2 : 1;
  const header = (side: Side): string => {
    const name = side === "old" ? "Old" : "New";
    return `${numbered ? `<th class="n"><pd-v>${name} line</pd-v>` : ""}<th><pd-v>${name} code</pd-v>`;
  };
  const table = document.createElement("table");
  table.className = sides.length === 2 ? "pd-halves" : "pd-whole";
  table.innerHTML = `<thead><tr>${sides.map(header).join("")}`;

  const groups: Row[][] = [];
  const addRow = (row: Row): Row => {
    const group = groups.at(-1);
    if (group && group.length < groupRows && !row.matches(".h")) group.push(row);
    else groups.push([row]);
    return row;
  };
  const removed: Row[] = [];
  const added: Row[] = [];

  const addWideRow = (row: Element): HTMLTableCellElement => {
    const copy = addRow(row.cloneNode(true) as Row);
    const cell = copy.firstChild as HTMLTableCellElement;
    cell.colSpan = sides.length * cellsPerSide;
    link(row, copy);
    return cell;
  };
  // Both lines of a row may end annotations, which then share one row in authored order.
  const addAnnotations = ([first, second]: Element[]): void => {
    if (!first) return;
    const cell = addWideRow(first);
    if (!second) return;
    link(second, cell.parentElement as Element);
    for (const card of all(".pd-card", second)) appendCopy(cell, card);
    const order = (card: HTMLElement): number => Number(card.dataset.index);
    cell.append(...all(".pd-card", cell).sort((a, b) => order(a) - order(b)));
  };
  const addLines = (oldLine?: Row, newLine?: Row): void => {
    const row = addRow(document.createElement("tr"));
    for (const side of sides) addSide(row, side === "old" ? oldLine : newLine, side, cellsPerSide);
    const annotationRows: Element[] = [];
    for (const line of new Set([oldLine, newLine])) {
      if (line) link(line, row);
      if (line?.nextElementSibling?.matches(".m")) annotationRows.push(line.nextElementSibling);
    }
    addAnnotations(annotationRows);
  };
  // Removed and added lines share rows in order, but a paired line always shares its partner's
  // row.
  const addChange = (): void => {
    removed.reverse();
    added.reverse();
    const waits = (side: Row[], other: Row[]): boolean | undefined =>
      side.at(-1)?.matches(".p") && other.at(-1)?.matches(":not(.p)");
    while (removed.length + added.length > 0) {
      if (waits(removed, added)) addLines(undefined, added.pop());
      else if (waits(added, removed)) addLines(removed.pop());
      else addLines(removed.pop(), added.pop());
    }
  };

  for (const row of unifiedRows(figure) as Row[]) {
    if (row.matches(".r")) removed.push(row);
    else if (row.matches(".a")) added.push(row);
    else if (!row.matches(".m")) {
      addChange();
      if (row.matches(".h")) addWideRow(row);
      else addLines(row, row);
    }
  }
  addChange();
  for (const group of groups) {
    const body = table.createTBody();
    body.append(...group);
    guessHeight(body, group.length);
  }
  for (const element of all("[id]", table)) element.removeAttribute("id");
  return table;
}

/** Appends one side of a split row. Its cells get the classes and data of the unified row. */
function addSide(row: Row, line: Row | undefined, side: Side, cellCount: number): void {
  const sideClass = side === "old" ? "L" : "R";
  if (!line) {
    const filler = row.insertCell();
    filler.colSpan = cellCount;
    filler.className = `e ${sideClass}`;
    return;
  }
  const code = line.lastElementChild as HTMLElement;
  const number = (
    side === "old" ? line.firstElementChild : code.previousElementSibling
  ) as HTMLElement;
  for (const cell of cellCount === 2 ? [number, code] : [code]) {
    const copy = appendCopy(row, cell);
    copy.className = `${cell.className} ${sideClass} ${line.className}`.trim();
    if (line.dataset[side]) copy.dataset[side] = line.dataset[side];
  }
}

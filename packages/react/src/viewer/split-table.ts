import { all } from "./dom.ts";

type Row = HTMLTableRowElement;

function appendCopy<T extends Node>(parent: Node, node: T): T {
  return parent.appendChild(node.cloneNode(true) as T);
}

/** Builds the split view from copies of the unified table's cells. */
export function splitTable(unified: HTMLTableElement): HTMLTableElement {
  const table = document.createElement("table");
  const numbered = unified.querySelector("th.n");
  const cellsPerSide = numbered ? 2 : 1;
  const header = (side: string): string =>
    `${numbered ? `<th class="n"><pd-v>${side} line</pd-v>` : ""}<th><pd-v>${side} code</pd-v>`;
  table.innerHTML = `<thead><tr>${header("Old")}${header("New")}`;

  for (const hunk of unified.tBodies) {
    const body = table.createTBody();
    const removed: Row[] = [];
    const added: Row[] = [];

    const addWideRow = (row: Element): void => {
      const copy = appendCopy(body, row);
      (copy.firstChild as HTMLTableCellElement).colSpan = 2 * cellsPerSide;
    };
    const addLines = (oldLine?: Row, newLine?: Row): void => {
      const row = body.appendChild(document.createElement("tr"));
      addSide(row, oldLine, "old", cellsPerSide);
      addSide(row, newLine, "new", cellsPerSide);
      for (const line of new Set([oldLine, newLine])) {
        const next = line?.nextElementSibling;
        if (next?.matches(".m")) addWideRow(next);
      }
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

    for (const row of hunk.rows) {
      if (row.matches(".h")) addWideRow(row);
      else if (row.matches(".r")) removed.push(row);
      else if (row.matches(".a")) added.push(row);
      else if (!row.matches(".m")) {
        addChange();
        addLines(row, row);
      }
    }
    addChange();
  }
  for (const element of all("[id]", table)) element.removeAttribute("id");
  return table;
}

/** Appends one side of a split row. Its cells get the classes and data of the unified row. */
function addSide(row: Row, line: Row | undefined, side: "old" | "new", cellCount: number): void {
  const sideClass = side === "old" ? "L" : "R";
  if (!line) {
    const filler = row.insertCell();
    filler.colSpan = cellCount;
    filler.className = `e ${sideClass}`;
    return;
  }
  for (const cell of all(`.c,td:nth-last-child(${side === "old" ? 3 : 2})`, line)) {
    const copy = appendCopy(row, cell);
    copy.classList.add(sideClass, ...line.classList);
    if (line.dataset[side]) copy.dataset[side] = line.dataset[side];
  }
}

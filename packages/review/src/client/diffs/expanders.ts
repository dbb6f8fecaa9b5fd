import { plural } from "@plandiff/core";
import type { Expansion, Gap, LineRun } from "@plandiff/diff";
import { formatCount } from "@plandiff/html/viewer";

const stepLines = 20;
/** More lines than any file has. */
const everything = 999_999_999;

/** Puts buttons wherever a diff leaves lines out, in place of any that it had. */
export function showExpanders(figure: HTMLElement, gaps: readonly Gap[]): void {
  for (const old of figure.querySelectorAll(".live-expanders")) old.remove();
  const tables = figure.querySelectorAll<HTMLTableElement>(".pd-unified, .pd-split > table");
  const [unified] = tables;
  if (!unified) return;
  const hunkHeaders = [...tables].map((table) => table.querySelectorAll(":scope > * > .h > td"));
  // A diff that has no headers is one hunk.
  const hunks = hunkHeaders[0]?.length || 1;
  for (const gap of gaps) {
    const isLast = gap.nextHunk === hunks;
    const html = expanders(gap, isLast, gap === gaps[0] && gaps.length > 1);
    const headers = hunkHeaders.flatMap((cells) => cells[gap.nextHunk] ?? []);
    for (const header of headers) header.insertAdjacentHTML("afterbegin", html);
    if (isLast) figure.insertAdjacentHTML("beforeend", html);
    else if (headers.length === 0) unified.insertAdjacentHTML("beforebegin", html);
  }
}

/** The stylesheet draws their text, which would otherwise be copied as part of the hunk's header. */
function expanders({ index, start, lines }: Gap, isLast: boolean, offersFile: boolean): string {
  const button = (value: string, label: string, text = ""): string =>
    `<button type="button" class="live-expand" value="${value}" data-gap="${index}" ` +
    `data-start="${start}" data-end="${start + lines}" ` +
    `data-text="${text}" aria-label="${label}" title="${label}"></button>`;
  const count = lines === 1 ? plural(lines, "line") : `${formatCount(lines)} lines`;
  const inSteps = lines > stepLines;
  const buttons = [
    inSteps && index > 0 && button("down", `Show the next ${stepLines} lines`),
    inSteps && !isLast && button("up", `Show the previous ${stepLines} lines`),
    button("all", `Show ${count} of context`, count),
    offersFile && button("file", "Show the whole file", "Whole file"),
  ];
  return `<span class="live-expanders">${buttons.filter(Boolean).join("")}</span>`;
}

/** Tells the lines that the reader asked for from the diff's own. The split view copies the class. */
export function markExtraContext(slot: HTMLElement, runs: readonly LineRun[]): void {
  if (runs.length === 0) return;
  const cells = [...slot.querySelectorAll(".pd-unified td.c")];
  for (const cell of runs.flatMap((run) => cells.slice(...run))) cell.classList.add("live-extra");
}

/** The context that is wanted once one of the buttons has been pressed. */
export function expandedBy(button: HTMLButtonElement, expansion: Expansion = []): Expansion {
  if (button.value === "file") return [[0, everything]];
  const start = Number(button.dataset.start);
  const end = Number(button.dataset.end);
  const from = button.value === "up" ? end - stepLines : start;
  return [...expansion, [from, button.value === "down" ? start + stepLines : end]];
}

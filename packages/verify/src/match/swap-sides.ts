import type { Side, TextLine } from "@plandiff/core";
import {
  bom,
  copyFile,
  emptyFile,
  type Files,
  mostlyCrlf,
  type TextFile,
  takeOffBom,
} from "../code/text-file.ts";
import { type Change, type ChangeHunk, otherSide } from "./change.ts";
import type { Match } from "./match-change.ts";
import { looseHash } from "./search.ts";

/** The lines that left a file and those that entered it, as the very objects that it holds. */
export interface Swapped {
  removed: TextLine[];
  added: TextLine[];
}

/** Replaces the matched side of a change by its other side, which applies or undoes the change. */
export function swapSides(change: Change, files: Files, match: Match): Swapped {
  const { diff } = change.block;
  const to = otherSide(match.side);
  const [fromPath = "", toPath] = [change.paths[match.side], change.paths[to]];
  const source = files.get(fromPath) ?? emptyFile();
  const makesCopy = diff.status === "copied" && to === "new";
  if (!makesCopy) files.delete(fromPath);
  if (toPath === undefined || (diff.status === "copied" && !makesCopy)) {
    return { removed: source.lines, added: [] };
  }

  const file = makesCopy ? { ...copyFile(source), origin: undefined } : source;
  if (diff.oldMode !== diff.newMode) file.mode = diff[`${to}Mode`] ?? file.mode;
  files.set(toPath, file);
  return swapLines(change, file, match);
}

function swapLines(change: Change, file: TextFile, { side, places }: Match): Swapped {
  const { hunks, strictness } = change;
  const [first] = file.lines;
  if (strictness.bom && file.hasBom && first) file.lines[0] = { ...first, text: bom + first.text };

  // From the first hunk to the last, the file is replaced in one piece.
  const start = places[0]?.at ?? 0;
  const swapped: Swapped = { removed: [], added: [] };
  const piece: TextLine[] = [];
  let next = start;
  for (const [index, hunk] of hunks.entries()) {
    while (next < (places[index]?.at ?? 0)) piece.push(file.lines[next++] as TextLine);
    const replaced = file.lines.slice(next, next + hunk[side].length);
    const crlf = strictness.endings ? undefined : crlfNear(file, replaced);
    for (const { kind, text, cr } of hunk.lines) {
      if (kind === "context") piece.push(file.lines[next++] as TextLine);
      else if (kind === changedKind(side)) swapped.removed.push(file.lines[next++] as TextLine);
      else {
        const line = { text, cr: (crlf ?? cr) || undefined };
        piece.push(line);
        swapped.added.push(line);
      }
    }
  }
  replaceRange(file.lines, start, next, piece);
  if (file.hashes)
    replaceRange(
      file.hashes,
      start,
      next,
      piece.map(({ text }) => looseHash(text)),
    );

  if (strictness.bom) takeOffBom(file);
  else if (file.lines.length === 0) file.hasBom = false;
  file.openEnd = endAfter(change, file, otherSide(side));
  if (file.usesCrlf === undefined || strictness.endings) {
    file.usesCrlf = mostlyCrlf(file.openEnd ? file.lines.slice(0, -1) : file.lines);
  }
  return swapped;
}

function changedKind(side: Side): "add" | "remove" {
  return side === "old" ? "remove" : "add";
}

/** New lines end as those that they replace do, or else as the file's do. */
function crlfNear({ usesCrlf }: TextFile, replaced: readonly TextLine[]): boolean | undefined {
  return usesCrlf === undefined ? undefined : (mostlyCrlf(replaced) ?? usesCrlf);
}

function endAfter({ hunks, strictness }: Change, file: TextFile, side: Side): TextFile["openEnd"] {
  // An empty last line exists only by its newline.
  if (!strictness.openEnd) return file.lines.at(-1)?.text ? file.openEnd : undefined;
  const last = (hunks.at(-1) as ChangeHunk)[side].at(-1);
  return last?.noNewline ? { cr: last.cr } : undefined;
}

/** `splice`, in steps, since one call can take only so many arguments. */
function replaceRange<Item>(list: Item[], start: number, end: number, items: Item[]): void {
  const step = 30_000;
  list.splice(start, end - start, ...items.slice(0, step));
  for (let done = step; done < items.length; done += step) {
    list.splice(start + done, 0, ...items.slice(done, done + step));
  }
}

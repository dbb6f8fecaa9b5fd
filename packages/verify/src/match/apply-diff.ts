import type { Side, TextLine } from "@plandiff/core";
import { type FileVersion, type Traits, traitsOf } from "../files/file-version.ts";
import {
  bom,
  copyFile,
  emptyFile,
  type Files,
  mostlyCrlf,
  type TextFile,
  takeOffBom,
} from "../files/text-file.ts";
import { type Change, type ChangeHunk, otherSide } from "./change.ts";
import type { Match } from "./match-change.ts";
import type { Place } from "./place-hunks.ts";
import { looseHash } from "./search.ts";

/** Lines that a diff puts in place of others, as the very objects that the file holds. */
interface Splice {
  /** An index in the file as it is before the diff. */
  at: number;
  removed: TextLine[];
  added: TextLine[];
}

/** What a diff does to its file. A copy is a new file, all of whose lines are added. */
export interface Effect extends Record<Side, Traits> {
  splices: Splice[];
}

/** Makes a change whose old side has been matched. The files change in place. */
export function applyDiff(change: Change, files: Files, { places }: Match): Effect {
  return turnInto("new", change, files, places);
}

/** Undoes a change whose new side has been matched, and tells what making it again would do. */
export function revertDiff(change: Change, files: Files, { places }: Match): Effect {
  return turnInto("old", change, files, places);
}

function turnInto(to: Side, change: Change, files: Files, places: Place[]): Effect {
  const {
    paths,
    block: { diff },
  } = change;
  const from = otherSide(to);
  const [fromPath = paths[to] ?? "", toPath = fromPath] = [paths[from], paths[to]];
  const found = files.get(fromPath);
  const isCopy = diff.status === "copied";
  if (!isCopy || to === "old") files.delete(fromPath);
  if (paths[to] === undefined || (isCopy && to === "old")) {
    return wholeFile({ path: fromPath, file: found }, from);
  }

  const before = traitsOf({ path: fromPath, file: found });
  const file = found && isCopy ? { ...copyFile(found), origin: undefined } : (found ?? emptyFile());
  if (diff.oldMode !== diff.newMode) file.mode = diff[`${to}Mode`] ?? file.mode;
  files.set(toPath, file);
  const splices = replaceLines(change, file, from, places);
  if (isCopy) return wholeFile({ path: toPath, file }, "new");
  const after = traitsOf({ path: toPath, file });
  return to === "new" ? { old: before, new: after, splices } : { old: after, new: before, splices };
}

/** The effect of a diff that has a file on one side only. */
function wholeFile(version: FileVersion, side: Side): Effect {
  const [present, absent] = [traitsOf(version), traitsOf({ path: version.path })];
  const lines = [...(version.file?.lines ?? [])];
  return side === "new"
    ? { old: absent, new: present, splices: [{ at: 0, removed: [], added: lines }] }
    : { old: present, new: absent, splices: [{ at: 0, removed: lines, added: [] }] };
}

function replaceLines(change: Change, file: TextFile, side: Side, places: Place[]): Splice[] {
  const { hunks, strictness } = change;
  const [first] = file.lines;
  if (strictness.bom && file.hasBom && first) file.lines[0] = { ...first, text: bom + first.text };

  // From the first hunk to the last, the file is replaced in one piece.
  const start = places[0]?.at ?? 0;
  const splices: Splice[] = [];
  const piece: TextLine[] = [];
  let next = start;
  for (const [index, hunk] of hunks.entries()) {
    while (next < (places[index]?.at ?? 0)) piece.push(file.lines[next++] as TextLine);
    const replaced = file.lines.slice(next, next + hunk[side].length);
    const crlf = strictness.endings ? undefined : crlfNear(file, replaced);
    let splice: Splice | undefined;
    for (const { kind, text, cr } of hunk.lines) {
      const isInFile = kind === "context" || kind === changedKind(side);
      const at = side === "old" ? next : start + piece.length;
      const line = isInFile
        ? (file.lines[next++] as TextLine)
        : { text, cr: (crlf ?? cr) || undefined };
      if (kind !== changedKind(side)) piece.push(line);
      if (kind === "context") {
        splice = undefined;
        continue;
      }
      if (!splice) {
        splice = { at, removed: [], added: [] };
        splices.push(splice);
      }
      // A byte order mark belongs to the file, and not to its first line.
      const lines = splice[kind === "add" ? "added" : "removed"];
      const hasMark = splice.at === 0 && lines.length === 0 && line.text.startsWith(bom);
      lines.push(hasMark ? { ...line, text: line.text.slice(1) } : line);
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
  return splices;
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
export function replaceRange<Item>(list: Item[], start: number, end: number, items: Item[]): void {
  const step = 30_000;
  list.splice(start, end - start, ...items.slice(0, step));
  for (let done = step; done < items.length; done += step) {
    list.splice(start + done, 0, ...items.slice(done, done + step));
  }
}

import type { Edit, SnapshotFile, TextLine } from "@plandiff/core";
import {
  entryMatches,
  formatEntry,
  isPattern,
  type ListEntry,
  listEntries,
  type Plan,
  statusOf,
} from "@plandiff/plan";
import type { FileVersion, WovenLine } from "@plandiff/verify";
import type { PlannedFile } from "./actual-files.ts";
import { type Replacement, replacements } from "./assign-changes.ts";

/** An entry whose letter the work did not bear out. With no `letter`, it now only allows a change. */
export interface Relettered {
  entry: ListEntry;
  letter?: ListEntry["letter"];
}

/** The paths that a change of one file touches, each with its letter. */
export function lettersOf({
  path,
  oldPath,
  status,
}: SnapshotFile): Pick<ListEntry, "letter" | "path">[] {
  if (status === "deleted") return [{ path, letter: "D" }];
  if (status === "modified" || status === "type-changed") return [{ path, letter: "M" }];
  const added = { path, letter: "A" } as const;
  return status === "renamed" && oldPath ? [{ path: oldPath, letter: "D" }, added] : [added];
}

/** The entries whose letters a change does not fulfil, with the letters that it does. */
export function correctLetters(plan: Plan, files: readonly SnapshotFile[]): Relettered[] {
  const changes = files.flatMap(lettersOf);
  return listEntries(plan).flatMap((entry) => {
    if (!entry.letter) return [];
    const done = changes.filter(({ path }) => entryMatches(entry, path));
    if (done.some(({ letter }) => letter === entry.letter)) return [];
    // Another part of the work may have fulfilled it, or may yet.
    if (statusOf(plan) === "in-progress" && (done.length === 0 || isPattern(entry))) return [];
    return { entry, letter: isPattern(entry) ? undefined : done[0]?.letter };
  });
}

/** The edit that gives an entry its new letter. */
export function letterEdit({ entry, letter }: Relettered): Edit {
  return { ...entry.span, text: formatEntry({ ...entry, letter }) };
}

/**
 * A listed file as planned, but with what the work made of the lines that its diffs change. The
 * whole of `actual` is given where those lines cannot be told from the rest.
 */
export function ownLinesOnly(planned: PlannedFile, actual: FileVersion): FileVersion {
  const { weave, start, end, remaining } = planned;
  const { file } = actual;
  if (!file || !start.file || !end.file || remaining.some(({ match }) => !match)) return actual;

  const dropped = new Set<WovenLine>();
  const addedAbove = new Map<WovenLine | undefined, TextLine[]>();
  const present = weave.lines.filter(({ removedBy }) => !removedBy);
  const isOwn = ownTest(planned);
  for (const replacement of replacements(present, file.lines)) {
    if (!isOwn(replacement)) continue;
    for (const line of replacement.removed) dropped.add(line);
    addedAbove.set(replacement.next, replacement.added);
  }
  const lines = [
    ...present.flatMap((each) => [
      ...(addedAbove.get(each) ?? []),
      ...(dropped.has(each) ? [] : [each.line]),
    ]),
    ...(addedAbove.get(undefined) ?? []),
  ];
  if (lines.slice(0, -1).some(({ noNewline }) => noNewline)) return actual;
  const mode = start.file.mode === end.file.mode ? end.file.mode : file.mode;
  return { path: actual.path, file: { ...file, lines, mode } };
}

/** Tells whether a replacement alters or splits a diff's added lines, or keeps one that it removes. */
function ownTest({ weave: { lines }, remaining }: PlannedFile): (found: Replacement) => boolean {
  const steps = new Set(remaining);
  const indexes = new Map(lines.map((line, index) => [line, index]));
  const isAdded = (line?: WovenLine): boolean => !!line?.addedBy && steps.has(line.addedBy);
  return ({ removed, added, next }) => {
    if (removed.some(isAdded)) return true;
    const end = next ? (indexes.get(next) ?? 0) : lines.length;
    let start = removed[0] ? (indexes.get(removed[0]) ?? 0) : end;
    while (lines[start - 1]?.removedBy) start--;
    if (removed.length === 0 && isAdded(lines[start - 1]) && isAdded(next)) return true;
    const texts = new Set(added.map(({ text }) => text));
    return lines
      .slice(start, end)
      .some(({ line, removedBy }) => removedBy && steps.has(removedBy) && texts.has(line.text));
  };
}

import type { TextLine } from "@plandiff/core";
import { commonLines, joinLines } from "@plandiff/diff";
import { exactLines, type TextFile, toTextFile } from "../code/text-file.ts";
import { withoutSpace } from "../match/search.ts";
import type { DiffEffect, FileHistory, FileVersion } from "../rewrite/file-history.ts";

/** A line that some version of a file has, with the indexes of the diffs that add and remove it. */
interface TrackedLine {
  line: TextLine;
  addedBy?: number;
  removedBy?: number;
}

/** Some lines of one version, and those that another has in their place. */
interface Replacement {
  removed: TrackedLine[];
  added: TextLine[];
  /** The line that follows them, unless they end the file. */
  next?: TrackedLine;
}

/**
 * The file after each of its diffs, such that the last gives `actual`. Where the file differs from
 * what was planned, that goes to the diff that wrote those lines, or else to the nearest one.
 */
export function shareOut(history: FileHistory, actual: FileVersion): FileVersion[] {
  const { start, end, remaining } = history;
  const { file } = actual;
  if (remaining.length === 1 || !file !== !end.file) return remaining.map(() => actual);

  let tracked: TrackedLine[] = linesOf(start.file).map((line) => ({ line }));
  for (const [index, effect] of remaining.entries()) {
    tracked = advance(tracked, effect.new.file, () => index);
  }
  const planned = tracked;
  tracked = advance(planned, file, (replacement) => ownerOf(replacement, planned, remaining));

  return remaining.map(({ new: version }, index) => {
    if (index === remaining.length - 1) return actual;
    if (!version.file || !file) return version;
    const lines = tracked
      .filter(({ addedBy = -1, removedBy = Infinity }) => addedBy <= index && index < removedBy)
      .map(({ line }, at, all) => (at < all.length - 1 ? { ...line, noNewline: undefined } : line));
    const mode = version.file.mode === start.file?.mode ? version.file.mode : file.mode;
    return {
      path: version.path === start.path ? start.path : actual.path,
      file: toTextFile(Buffer.from(joinLines(lines), file.encoding), mode),
    };
  });
}

function linesOf(file: TextFile | undefined): TextLine[] {
  return file ? exactLines(file) : [];
}

/** Records the step from the latest version to `file`. Each of its changes goes to one diff. */
function advance(
  tracked: readonly TrackedLine[],
  file: TextFile | undefined,
  ownerOf: (replacement: Replacement) => number,
): TrackedLine[] {
  const removedBy = new Map<TrackedLine, number>();
  const addedAbove = new Map<TrackedLine | undefined, TrackedLine[]>();
  const present = tracked.filter((each) => each.removedBy === undefined);
  for (const replacement of replacements(present, linesOf(file))) {
    const owner = ownerOf(replacement);
    for (const line of replacement.removed) removedBy.set(line, owner);
    const added = replacement.added.map((line) => ({ line, addedBy: owner }));
    addedAbove.set(replacement.next, added);
  }
  return [
    ...tracked.flatMap((each) => [
      ...(addedAbove.get(each) ?? []),
      { ...each, removedBy: removedBy.get(each) ?? each.removedBy },
    ]),
    ...(addedAbove.get(undefined) ?? []),
  ];
}

function* replacements(old: TrackedLine[], next: TextLine[]): Generator<Replacement> {
  const textOf = (line: TextLine): string => joinLines([line]);
  const kept = commonLines(
    old.map(({ line }) => textOf(line)),
    next.map(textOf),
  );
  let [i, j] = [0, 0];
  for (const [oldEnd, newEnd] of [...kept, next.length].entries()) {
    if (newEnd < 0) continue;
    const [removed, added] = [old.slice(i, oldEnd), next.slice(j, newEnd)];
    if (removed.length !== added.length) yield { removed, added, next: old[oldEnd] };
    else {
      // As after a formatter, each line has been replaced by one, and may belong to another diff.
      for (const [n, line] of removed.entries()) {
        yield { removed: [line], added: added.slice(n, n + 1), next: old[i + n + 1] };
      }
    }
    [i, j] = [oldEnd + 1, newEnd + 1];
  }
}

function ownerOf(
  { removed, added, next }: Replacement,
  tracked: readonly TrackedLine[],
  effects: readonly DiffEffect[],
): number {
  const writer = removed.reduce((last, { addedBy = -1 }) => Math.max(last, addedBy), -1);
  if (writer >= 0) return writer;

  // A diff that does not fit the base has no place in the file, but its lines can be recognised.
  const texts = new Set([...removed.map(({ line }) => line), ...added].map(wordsOf));
  const claimant = effects.findIndex(
    ({ step, block }) =>
      !step.match &&
      block.diff.hunks.some(({ lines }) =>
        lines.some((line) => line.kind !== "context" && wordsOf(line) && texts.has(wordsOf(line))),
      ),
  );
  if (claimant >= 0) return claimant;

  const end = next ? tracked.indexOf(next) : tracked.length;
  const changerAt = (at: number): number | undefined =>
    tracked[at]?.removedBy ?? tracked[at]?.addedBy;
  for (let distance = 0; distance < tracked.length; distance++) {
    const nearest = changerAt(end - 1 - distance) ?? changerAt(end + distance);
    if (nearest !== undefined) return nearest;
  }
  return 0;
}

/** A line without its white space, or nothing for one that is only punctuation. */
function wordsOf({ text }: TextLine): string {
  return /[\p{L}\p{N}]/u.test(text) ? withoutSpace(text) : "";
}

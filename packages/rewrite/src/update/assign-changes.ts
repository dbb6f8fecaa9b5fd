import { hasWords, type TextLine } from "@plandiff/core";
import { commonLines, joinLines } from "@plandiff/diff";
import {
  type FileVersion,
  type Step,
  type Transition,
  versionWith,
  type Weave,
  type WovenLine,
  withoutSpace,
} from "@plandiff/verify";
import type { PlannedFile } from "./actual-files.ts";

/** Some lines of a weave, and those that the code has in their place. */
export interface Replacement {
  removed: WovenLine[];
  added: TextLine[];
  /** The line that follows them, unless they end the file. */
  next?: WovenLine;
}

/**
 * What each diff that is not applied must do, so that the last gives `actual`. Where the file differs
 * from what was planned, that goes to the diff that wrote those lines, or else to the nearest one.
 */
export function assignChangesToDiffs(
  { weave, start, end, remaining }: PlannedFile,
  actual: FileVersion,
): [Step, Transition][] {
  const { file } = actual;
  const isShared = remaining.length > 1 && file && end.file;
  const amended = isShared && { ...weave, lines: weaveIn(weave, file.lines, remaining) };
  let old = start;
  return remaining.map((step, index) => {
    let next = actual;
    if (amended && index < remaining.length - 1) {
      const version = versionWith(amended, weave.steps.slice(0, weave.steps.indexOf(step) + 1));
      const mode = version.file?.mode === start.file?.mode ? version.file?.mode : file.mode;
      const path = version.path === start.path ? start.path : actual.path;
      next = { path, file: version.file && { ...version.file, mode, encoding: file.encoding } };
    }
    const transition = { old, new: next };
    old = next;
    return [step, transition];
  });
}

/** A weave's lines, with each difference between its end and the actual lines given to one diff. */
function weaveIn({ lines }: Weave, actual: TextLine[], owners: readonly Step[]): WovenLine[] {
  const removedBy = new Map<WovenLine, Step>();
  const addedAbove = new Map<WovenLine | undefined, WovenLine[]>();
  for (const replacement of replacements(
    lines.filter((each) => !each.removedBy),
    actual,
  )) {
    const owner = ownerOf(replacement, lines, owners);
    for (const line of replacement.removed) removedBy.set(line, owner);
    addedAbove.set(
      replacement.next,
      replacement.added.map((line) => ({ line, addedBy: owner })),
    );
  }
  return [
    ...lines.flatMap((each) => [
      ...(addedAbove.get(each) ?? []),
      { ...each, removedBy: removedBy.get(each) ?? each.removedBy },
    ]),
    ...(addedAbove.get(undefined) ?? []),
  ];
}

/** Where some lines of a weave differ from those of a file. */
export function* replacements(old: WovenLine[], next: TextLine[]): Generator<Replacement> {
  const withEnding = (line: TextLine): string => joinLines([line]);
  const kept = commonLines(
    old.map(({ line }) => withEnding(line)),
    next.map(withEnding),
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
  lines: readonly WovenLine[],
  owners: readonly Step[],
): Step {
  const writer = owners.findLast((step) => removed.some(({ addedBy }) => addedBy === step));
  if (writer) return writer;

  // A diff that does not fit the base has no place in the file, but its lines can be recognised.
  const texts = new Set([...removed.map(({ line }) => line), ...added].map(wordsOf));
  const claimant = owners.find(
    ({ match, change }) =>
      !match &&
      change.hunks.some((hunk) =>
        hunk.lines.some(
          (line) => line.kind !== "context" && wordsOf(line) && texts.has(wordsOf(line)),
        ),
      ),
  );
  if (claimant) return claimant;

  const end = next ? lines.indexOf(next) : lines.length;
  const changerAt = (at: number): Step | undefined =>
    [lines[at]?.removedBy, lines[at]?.addedBy].find((step) => step?.match?.side === "old");
  for (let distance = 0; distance < lines.length; distance++) {
    const nearest = changerAt(end - 1 - distance) ?? changerAt(end + distance);
    if (nearest) return nearest;
  }
  return owners[0] as Step;
}

/** A line without its white space, or nothing for one that is only punctuation. */
function wordsOf({ text }: TextLine): string {
  return hasWords(text) ? withoutSpace(text) : "";
}

import { sideLines } from "@plandiff/diff";
import { hasChanges, type PlacedHunk, type TypedLine } from "./typed-hunks.ts";

/**
 * Puts hunks into the file's order, and joins those that show the same lines. It gives nothing if
 * their order would matter: where two change the same line, or add lines at the same place.
 */
export function reorderHunks(hunks: readonly PlacedHunk[]): PlacedHunk[] | undefined {
  const ordered: PlacedHunk[] = [];
  for (const hunk of hunks.filter(hasChanges).toSorted((a, b) => startOf(a) - startOf(b))) {
    const above = ordered.at(-1);
    const next = above && hunk.at <= endOf(above) ? join(ordered.pop() as PlacedHunk, hunk) : hunk;
    if (!next) return undefined;
    ordered.push(next);
  }
  return ordered;
}

function join(upper: PlacedHunk, lower: PlacedHunk): PlacedHunk | undefined {
  const lastChange = upper.lines.findLastIndex(isChanged);
  const below = upper.lines.length - 1 - lastChange;
  const between = startOf(lower) - (endOf(upper) - below);
  const above = lower.lines.findIndex(isChanged);
  if (between < 0) return undefined;
  if (between === 0 && (isInsertion(upper.lines.toReversed()) || isInsertion(lower.lines))) {
    return undefined;
  }
  const fromUpper = Math.min(below, between);
  const lines = [
    ...upper.lines.slice(0, lastChange + 1 + fromUpper),
    ...lower.lines.slice(above - (between - fromUpper)),
  ];
  return { ...upper, lines };
}

function isChanged({ kind }: TypedLine): boolean {
  return kind !== "context";
}

/** Whether the first run of changed lines removes nothing. */
function isInsertion(lines: readonly TypedLine[]): boolean {
  return (
    lines.slice(lines.findIndex(isChanged)).find(({ kind }) => kind !== "add")?.kind !== "remove"
  );
}

/** The index in the file of a hunk's first change. */
function startOf({ at, lines }: PlacedHunk): number {
  return at + lines.findIndex(isChanged);
}

function endOf({ at, lines }: PlacedHunk): number {
  return at + sideLines(lines, "old").length;
}

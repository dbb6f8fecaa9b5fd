import type { DiffLine } from "@plandiff/core";
import { sideLines } from "@plandiff/diff";
import type { DiffBlock } from "@plandiff/plan";
import type { Outcome, TextFile } from "@plandiff/verify";
import { isGuess, type Match, traceChanges } from "@plandiff/verify";
import type { HunkToWrite } from "../block/edit-block.ts";
import { canBeQuoted, quoteFile } from "./quote-file.ts";
import type { RepairedDiff } from "./repair-diff.ts";

/** Git's amount of context, then one that tells apart all but very repetitive code. */
const contextSizes = [3, 10];

/** The pending diffs that `verify` could not be sure of once the plan is applied. */
export function unprovableOnceApplied({ steps, after }: Outcome): Set<DiffBlock> {
  const changes = steps.map(({ change }) => change);
  const later = traceChanges(changes, after, { prefer: "new" }).flatMap((trace) => trace.steps);
  return new Set(
    later.flatMap(({ change, match }) =>
      match?.side === "new" && !isGuess(change, match) ? [] : change.block,
    ),
  );
}

/** A pending diff with the next larger amount of context, if the file has any more to show. */
export function addContext(
  block: DiffBlock,
  match: Match,
  file: TextFile,
): RepairedDiff | undefined {
  const shown = block.diff.hunks.reduce((sum, { lines }) => sum + lines.length, 0);
  for (const size of contextSizes) {
    const hunks = widen(block, match, file, size);
    const lines = hunks.flatMap((hunk) => hunk.lines);
    if (lines.length > shown && canBeQuoted(lines)) {
      return { hunks, changes: [`gave each change ${size} lines of context`] };
    }
  }
  return undefined;
}

function widen(block: DiffBlock, { places }: Match, file: TextFile, size: number): HunkToWrite[] {
  const quoted = quoteFile(block, file);
  const hunks: (HunkToWrite & { lines: DiffLine[] })[] = [];
  let next = 0;
  const showUpTo = (end: number): void => {
    while (next < end) hunks.at(-1)?.lines.push({ ...quoted(next++), kind: "context" });
  };
  const isChanged = ({ kind }: DiffLine): boolean => kind !== "context";

  for (const [index, { header, lines }] of block.diff.hunks.entries()) {
    const at = places[index]?.at ?? 0;
    const start = Math.max(0, at - Math.max(0, size - lines.findIndex(isChanged)));
    if (hunks.length === 0 || start > next) {
      hunks.push({ at: start, section: header?.section ?? "", lines: [] });
      next = start;
    }
    showUpTo(at);
    for (const line of lines) hunks.at(-1)?.lines.push(line);
    next += sideLines(lines, "old").length;
    const below = lines.length - 1 - lines.findLastIndex(isChanged);
    showUpTo(Math.min(next + size - below, places[index + 1]?.at ?? file.lines.length));
  }
  return hunks;
}

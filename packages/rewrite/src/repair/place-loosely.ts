import { type DiffLine, hasWords, quote } from "@plandiff/core";
import { sideLines } from "@plandiff/diff";
import { sectionTest } from "@plandiff/verify";
import { withSkippedLines } from "../inferred/skipped-lines.ts";
import { withoutBlankEdges } from "./elisions.ts";
import type { LooseFile } from "./loose-file.ts";
import { reorderHunks } from "./reorder-hunks.ts";
import { staysInBlock } from "./stays-in-block.ts";
import { hasChanges, type PlacedHunk, type TypedHunk, type TypedLine } from "./typed-hunks.ts";

/** Why the code does not settle a diff, as the end of a sentence. */
export interface Refusal {
  reason: string;
  /** The lines are not in the file, which is what a conflict says too. */
  isConflict?: true;
}

const seemsApplied = { reason: "the file seems to have a hunk's new lines already" };

/** A reading of a hunk, and every place at which it fits. */
interface Candidates {
  hunk: TypedHunk;
  places: number[];
}

/**
 * Finds the one place of each hunk that changes something, although its lines are misquoted. A hunk
 * of context alone only helps to place the others.
 */
export function placeLoosely(hunks: TypedHunk[], loose: LooseFile): PlacedHunk[] | Refusal {
  const found: Candidates[] = [];
  const trustsNumbers = hunks.every(
    (hunk) => hunk.stated !== undefined && fitsAsStated(hunk, loose),
  );
  for (const [index, hunk] of hunks.entries()) {
    const candidates = trustsNumbers
      ? { hunk, places: [hunk.stated ?? 0] }
      : candidatesOf(hunk, hunks[index - 1], loose);
    if ("reason" in candidates) return candidates;
    found.push(candidates);
  }

  const [first, last] = [firstPlaces(found), lastPlaces(found)];
  const isInOrder = !first.includes(undefined);
  const placed: PlacedHunk[] = [];
  for (const [index, { hunk, places }] of found.entries()) {
    // Hunks that are out of order, or that overlap, say nothing about each other's places.
    const [at = 0, rival = 0] = isInOrder
      ? [first[index], last[index]]
      : [places[0], places.at(-1)];
    if (!isInOrder && hunk.followsElision)
      return { reason: "its lines are not in the file's order" };
    if (!hasChanges(hunk)) continue;
    if (at !== rival) return { reason: `a hunk fits at line ${at + 1} and at line ${rival + 1}` };
    const own = { ...hunk, at };
    if (mayBeApplied(own, loose, trustsNumbers)) return seemsApplied;
    placed.push(own);
  }
  if (placed.length === 0) return { reason: "it marks no line as added or removed" };
  if (!trustsNumbers && placed.some((own) => hasAddedLinesElsewhere(own, placed, loose))) {
    return seemsApplied;
  }
  if (isInOrder) return placed;
  if (buildOnEachOther(placed)) return { reason: "a hunk may change what another one adds" };
  return reorderHunks(placed) ?? { reason: "two of its hunks change the same place" };
}

/** Whether a hunk's lines are also in the file as an earlier hunk leaves it. */
function buildOnEachOther(hunks: readonly PlacedHunk[]): boolean {
  const added = new Set<string>();
  return hunks.some(({ lines }) => {
    const removed = lines.filter(({ kind }) => kind === "remove");
    const quoted = removed.length > 0 ? removed : sideLines(lines, "old");
    const isAdded = quoted.every(({ text }) => added.has(text.trim()));
    for (const { kind, text } of lines) if (kind === "add") added.add(text.trim());
    return isAdded;
  });
}

function fitsAsStated({ lines, stated = 0 }: TypedHunk, loose: LooseFile): boolean {
  return loose.fitsAt(sideLines(lines, "old"), stated);
}

function candidatesOf(
  hunk: TypedHunk,
  above: TypedHunk | undefined,
  loose: LooseFile,
): Candidates | Refusal {
  for (const lines of readingsOf(hunk.lines, loose)) {
    const old = lines.filter(({ kind }) => kind !== "add");
    if (old.length === 0) return { reason: "a hunk has no context to show where it goes" };
    const all = loose.find(old);
    if (!all) return { reason: "a hunk fits in very many places" };
    if (all.length === 0) continue;

    const isExact = (at: number): boolean =>
      old.every(({ text, typed }, index) =>
        [text, typed].includes(loose.file.lines[at + index]?.text ?? ""),
      );
    const isUnder = (section: string): ((at: number) => boolean) =>
      sectionTest([{ lines }], loose.file, { section, lines });
    const named = all.filter(isUnder(hunk.section));
    if (named.length === 0) return { reason: `a hunk is not under ${quote(hunk.section)}` };
    // Context above an elision, such as a class's first line, names a section too.
    const heading = above && !hasChanges(above) ? above.lines.at(-1)?.text.trim() : undefined;
    const inBlock = named.filter(
      (at) => !hunk.followsElision || !above || staysInBlock(old, at, above, loose),
    );
    if (inBlock.length === 0) {
      return { reason: "a hunk fits only outside the block that is shown above it" };
    }
    const places = prefer(prefer(inBlock, isUnder(heading ?? "")), isExact);
    return { hunk: { ...hunk, lines }, places };
  }
  const missing = hunk.lines.find(({ kind, text }) => kind !== "add" && !loose.has(text));
  return {
    reason: missing
      ? `the file has no line like ${quote(missing.text.trim())}`
      : "the file does not have a hunk's lines together, as they are quoted",
    isConflict: true,
  };
}

/** An empty line may only set a hunk apart, and one between two added lines may be added too. */
function* readingsOf(typed: TypedLine[], loose: LooseFile): Generator<TypedLine[]> {
  const isEmpty = (line: TypedLine | undefined): boolean => line?.typed === "";
  const bare = withoutBlankEdges(typed);
  const lines = isEmpty(typed[0]) || isEmpty(typed.at(-1)) ? bare : typed;
  yield* [lines, bare, withEmptyLinesAdded(bare)];
  if (!bare.every(({ kind, text }) => kind === "add" || loose.has(text))) return;
  const filled = withSkippedLines<TypedLine>(
    bare,
    loose.file,
    (line, at) => loose.fitsAt([line], at),
    (text) => ({ kind: "context", text, typed: ` ${text}` }),
  );
  if (filled) yield filled;
}

/** Marks each run of empty lines between two added lines as added. */
export function withEmptyLinesAdded(lines: TypedLine[]): TypedLine[] {
  const result = [...lines];
  let lastTyped = -1;
  for (const [index, line] of lines.entries()) {
    if (line.typed === "") continue;
    if (line.kind === "add" && lines[lastTyped]?.kind === "add") {
      for (let at = lastTyped + 1; at < index; at++) {
        result[at] = { kind: "add", text: "", typed: "", newLine: lines[at]?.newLine };
      }
    }
    lastTyped = index;
  }
  return result;
}

function prefer(places: number[], test: (at: number) => boolean): number[] {
  const better = places.filter(test);
  return better.length > 0 ? better : places;
}

/** For each hunk, the highest place that leaves room for those above it. */
function firstPlaces(found: readonly Candidates[]): (number | undefined)[] {
  let from = 0;
  return found.map(({ hunk, places }) => {
    const at = places.find((place) => place >= from);
    from = (at ?? Infinity) + sideLines(hunk.lines, "old").length;
    return at;
  });
}

/** For each hunk, the lowest place that leaves room for those below it. */
function lastPlaces(found: readonly Candidates[]): (number | undefined)[] {
  let limit = Infinity;
  const reversed = found.toReversed().map(({ hunk, places }) => {
    const { length } = sideLines(hunk.lines, "old");
    const at = places.findLast((place) => place + length <= limit);
    limit = at ?? -Infinity;
    return at;
  });
  return reversed.reverse();
}

/** The old side of an applied hunk is still found if it is only context, or if it has a twin. */
function mayBeApplied({ lines, at }: PlacedHunk, loose: LooseFile, isPinned: boolean): boolean {
  const [old, next] = [sideLines(lines, "old"), sideLines(lines, "new")];
  const isClosed = lines[0]?.kind === "context" && lines.at(-1)?.kind === "context";
  // Context on one side of a removal is there in both states.
  if (!isClosed && next.every(({ kind }) => kind === "context")) return false;
  const addedAbove = lines.findIndex(({ kind }) => kind !== "add");
  const places = isPinned
    ? [at - Math.max(0, addedAbove)].filter((place) => loose.fitsAt(next, place))
    : loose.find(next);
  return !places || places.some((place) => place < at || place + next.length > at + old.length);
}

/**
 * A hunk that fits only with misquoted lines has a weak claim to its place. The claim fails if the
 * file has its added lines elsewhere, next to all that it quotes on one side of them, unless a
 * hunk shows them there, as when they are moved.
 */
function hasAddedLinesElsewhere(
  { lines, at }: PlacedHunk,
  all: readonly PlacedHunk[],
  loose: LooseFile,
): boolean {
  const [old, next] = [sideLines(lines, "old"), sideLines(lines, "new")];
  const isQuotedRightly = old.every(({ text, typed }, index) =>
    [text.trim(), typed.trim()].includes(loose.file.lines[at + index]?.text.trim() ?? ""),
  );
  if (isQuotedRightly || !next.some(({ kind, text }) => kind === "add" && hasWords(text)))
    return false;
  const isAdded = ({ kind }: DiffLine): boolean => kind === "add";
  const halves = [
    next.slice(0, next.findLastIndex(isAdded) + 1),
    next.slice(next.findIndex(isAdded)),
  ];
  const isInHunk = (start: number, length: number): boolean =>
    all.some(
      (hunk) => start >= hunk.at && start + length <= hunk.at + sideLines(hunk.lines, "old").length,
    );
  return halves.some(
    (half) =>
      !half.every(isAdded) && loose.find(half)?.some((place) => !isInHunk(place, half.length)),
  );
}

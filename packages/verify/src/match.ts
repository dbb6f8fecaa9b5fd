import type { Side, TextLine } from "@plandiff/core";
import { sideLines } from "@plandiff/diff";
import { type Change, otherSide } from "./change.ts";
import { type FileView, usesCrlf, viewFile } from "./normalize-file.ts";
import { type Looking, type Place, placeHunks } from "./place-hunks.ts";
import type { TextFile, Tree } from "./repository.ts";

/** One side of a change, as found in the files. */
export interface Match {
  side: Side;
  places: Place[];
  /** The other side fits the files just as well. */
  tied?: true;
}

/** Which side of a change the files have, if any. `prefer` settles a tie. */
export function matchChange(
  change: Change,
  tree: Tree,
  drift: Looking["drift"],
  prefer: Side,
): Match | undefined {
  const matches = (anywhere: boolean): Match[] =>
    [prefer, otherSide(prefer)].flatMap(
      (side) => matchSide(change, tree, { side, drift, anywhere }) ?? [],
    );
  const exact = matches(false);
  const [first, second] = exact.some((match) => !isUnproven(match)) ? exact : matches(true);
  if (!first || !second) return first;

  // No lines at all are found anywhere, which must not pass for a removal or a numberless addition.
  const isVacuous = ({ side }: Match): boolean =>
    change.hunks.every(
      ({ header, lines }) => (side === "new" || !header) && sideLines(lines, side).length === 0,
    );
  const distance = ({ places }: Match): number =>
    places.reduce((sum, { offset }) => sum + Math.abs(offset), 0);
  if (isVacuous(first) !== isVacuous(second)) return isVacuous(first) ? second : first;
  const nearer = distance(first) - distance(second);
  const surer = Number(isUnproven(first)) - Number(isUnproven(second));
  if (distance(first) > 0 && distance(second) > 0) {
    // Neither is where the headers say, so being nearer proves nothing.
    const best = (surer || nearer) <= 0 ? first : second;
    if (surer !== 0 && surer * nearer >= 0) return best;
    return { ...(prefer === "old" ? first : best), tied: true };
  }
  const order = nearer || surer;
  if (order !== 0) return order < 0 ? first : second;
  // A diff of context alone, or one that puts back what it removes, is in both states at once.
  const { added, removed } = change.block.diff;
  return added + removed > 0 ? { ...first, tied: true } : first;
}

/** Whether a change fits more than one place or both states, or may only seem to be applied. */
export function isGuess(change: Change, match: Match): boolean {
  const isDoubtful = ({ rival }: Place, index: number): boolean =>
    rival !== undefined || mayBeMisquoted(change, match, index);
  return match.tied === true || match.places.some(isDoubtful);
}

/** Whether a hunk counts as applied only because the lines that it removes are not there. */
export function mayBeMisquoted(
  { block, hunks }: Change,
  { side, places }: Match,
  index: number,
): boolean {
  // Context that another diff of the plan changes has been checked there.
  const isWhole = hunks[index]?.lines.length === block.diff.hunks[index]?.lines.length;
  return side === "new" && isWhole && places[index]?.unproven === true;
}

function isUnproven({ places }: Match): boolean {
  return places.length > 0 && places.every((place) => place.unproven);
}

/** A file as a change sees it. */
export function viewFor({ block }: Change, file: TextFile | undefined): FileView {
  return viewFile(
    file?.lines ?? [],
    block.diff.hunks.flatMap((hunk) => hunk.lines),
  );
}

/** Whether the other side's path is taken, where the change would have to create it. */
export function isBlocked({ block, paths }: Change, tree: Tree, side: Side): boolean {
  const other = paths[otherSide(side)];
  const keepsOther = block.diff.status === "copied" && side === "new";
  return other !== undefined && other !== paths[side] && tree.has(other) && !keepsOther;
}

/** Whether a file lacks the mode that a change of mode has on one side. */
export function hasOtherMode({ block: { diff } }: Change, file: TextFile, side: Side): boolean {
  const mode = diff[`${side}Mode`];
  return diff.oldMode !== diff.newMode && !!mode && !!file.mode && mode !== file.mode;
}

/**
 * Whether a side is all of its file, as for a new or a deleted one. A bare `@@ -0,0` is how authors
 * write a new file, and must not put its lines on top of one that exists.
 */
export function showsWhole({ block: { diff }, paths, hunks }: Change, side: Side): boolean {
  const isBare = diff.status === "modified" && diff.oldPath === undefined && hunks.length === 1;
  return paths[otherSide(side)] === undefined || (isBare && hunks[0]?.header?.oldStart === 0);
}

function matchSide(change: Change, tree: Tree, looking: Looking): Match | undefined {
  const { side } = looking;
  const path = change.paths[side];
  const file = path === undefined ? undefined : tree.get(path);
  if (isBlocked(change, tree, side) || (file && hasOtherMode(change, file, side))) return undefined;
  const shown = change.hunks.reduce((sum, { lines }) => sum + sideLines(lines, side).length, 0);
  if (!file && path !== undefined && !(shown === 0 && standsForNoFile(change, side))) {
    return undefined;
  }
  if (file && showsWhole(change, side) && shown !== file.lines.length) return undefined;
  // A file that does not exist has no line for a header to be wrong about.
  if (!file && shown === 0) {
    return { side, places: change.hunks.map(() => ({ at: 0, offset: 0, unproven: false })) };
  }
  const places = placeHunks(viewFor(change, file), change.hunks, looking);
  return places && { side, places };
}

/** With no preamble to say so, an empty side at line 0 stands for a file that does not exist. */
function standsForNoFile({ block: { diff }, hunks: [hunk] }: Change, side: Side): boolean {
  if (diff.status !== "modified" || !hunk) return false;
  return hunk.header ? hunk.header[`${side}Start`] === 0 : side === "old";
}

/** The files with the matched side of a change replaced by its other side. */
export function swapSides(change: Change, tree: Tree, { side, places }: Match): Tree {
  const { diff } = change.block;
  const to = otherSide(side);
  const [fromPath, toPath] = [change.paths[side], change.paths[to]];
  const file = fromPath === undefined ? undefined : tree.get(fromPath);
  const result = new Map(tree);
  const isCopy = diff.status === "copied";
  if (fromPath !== undefined && !(isCopy && side === "old")) result.delete(fromPath);
  if (toPath === undefined || (isCopy && side === "new")) return result;

  const view = viewFor(change, file);
  const fileCrlf = usesCrlf(view.lines);
  const pieces: (readonly TextLine[])[] = [];
  let next = 0;
  for (const [index, { lines }] of change.hunks.entries()) {
    const { at } = places[index] as Place;
    pieces.push(view.lines.slice(next, at));
    const replaced = view.lines.slice(at, at + sideLines(lines, side).length);
    const crlf = view.exactEndings ? undefined : (usesCrlf(replaced) ?? fileCrlf);
    next = at;
    pieces.push(
      lines.flatMap(({ kind, text, cr, noNewline }): TextLine[] => {
        if (kind === "context") return [view.lines[next++] as TextLine];
        if (kind === (side === "old" ? "remove" : "add")) {
          next++;
          return [];
        }
        return [{ text, cr: (noNewline ? cr : (crlf ?? cr)) || undefined, noNewline }];
      }),
    );
  }
  pieces.push(view.lines.slice(next));
  // Several times as fast as `flat`, and each diff of a file copies all its lines.
  const joined: TextLine[] = [];
  for (const piece of pieces) for (const line of piece) joined.push(line);
  return result.set(toPath, {
    lines: view.restore(joined),
    encoding: file?.encoding ?? "utf8",
    mode: diff.oldMode === diff.newMode ? file?.mode : (diff[`${to}Mode`] ?? file?.mode),
    origin: isCopy ? undefined : file?.origin,
  });
}

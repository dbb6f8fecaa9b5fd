import type { FileDiff, TextLine } from "@plandiff/core";
import { compareFiles, joinLines, type ReadFile, readPatch, sideLines } from "@plandiff/diff";

/** How the results of two patches differ. */
export interface PatchDifference {
  files: { path: string; diff: FileDiff }[];
  /** The files whose patches start from different versions. `files` has their later diff whole. */
  rebased: string[];
}

/**
 * Compares the files that two patches give. Neither the files nor a repository is needed: between
 * them, the patches quote every line of the base that either of them changes.
 */
export function comparePatches(earlier: string, later: string): PatchDifference {
  const [from, to] = [byPath(earlier), byPath(later)];
  const difference: PatchDifference = { files: [], rebased: [] };
  for (const path of [...new Set([...from.keys(), ...to.keys()])].sort()) {
    const [was = [], now = []] = [from.get(path), to.get(path)];
    if (keyOf(was) === keyOf(now)) continue;
    // Each patch of a series starts from the one before it, so they have no base in common.
    if (was.length > 1 || now.length > 1) {
      difference.rebased.push(path);
      difference.files.push(...now.map(({ diff }) => ({ path, diff })));
      continue;
    }
    const [[a], [b]] = [was, now];
    const base = sharedBase([a, b].filter((file) => file !== undefined));
    if (!base) difference.rebased.push(path);
    const isAdded = (a ?? b)?.diff.status === "added";
    const [old, next] = [a, b].map((file) => base && resultOf(base, file?.diff, isAdded));
    const binary = Boolean(a?.diff.binary || b?.diff.binary);
    const diff = base
      ? { ...compareFiles(old, next), binary, ...moveBetween(a, b) }
      : (b as ReadFile).diff;
    const isSame =
      diff.status === "modified" && diff.hunks.length === 0 && diff.oldMode === diff.newMode;
    if (!isSame || binary) difference.files.push({ path, diff });
  }
  return difference;
}

function keyOf(files: readonly ReadFile[]): string {
  return JSON.stringify(files.map(({ diff, index }) => [diff, index]));
}

function byPath(patch: string): Map<string, ReadFile[]> {
  const files = new Map<string, ReadFile[]>();
  for (const file of readPatch(patch).files) {
    const path = file.diff.newPath ?? file.diff.oldPath ?? "";
    files.set(path, [...(files.get(path) ?? []), file]);
  }
  return files;
}

/** The rename or copy that only the later patch makes, or the undoing of the earlier one's. */
function moveBetween(a: ReadFile | undefined, b: ReadFile | undefined): Partial<FileDiff> {
  const [was, now] = [a, b].map((file) =>
    file?.diff.status === "renamed" || file?.diff.status === "copied" ? file.diff : undefined,
  );
  if (was?.status === now?.status && was?.oldPath === now?.oldPath) return {};
  if (now) return { status: now.status, oldPath: now.oldPath, newPath: now.newPath };
  if (was?.status === "renamed") {
    return { status: "renamed", oldPath: was.newPath, newPath: was.oldPath };
  }
  return b ? {} : { status: "deleted" };
}

/** The lines of the base, with a stand-in for each that no patch quotes, unless the patches disagree. */
function sharedBase(files: readonly ReadFile[]): TextLine[] | undefined {
  if (new Set(files.map(({ index }) => index?.split("..")[0])).size > 1) return undefined;
  const known = new Map<number, TextLine>();
  for (const line of files.flatMap(({ diff }) =>
    diff.hunks.flatMap(({ lines }) => sideLines(lines, "old")),
  )) {
    const { oldLine = 0, text } = line;
    if ((known.get(oldLine)?.text ?? text) !== text) return undefined;
    known.set(oldLine, line);
  }
  const length = [...known.keys()].reduce((a, b) => Math.max(a, b), 0);
  return Array.from(
    { length },
    (_, index) => known.get(index + 1) ?? { text: `… line ${index + 1}` },
  );
}

function resultOf(
  base: TextLine[],
  diff: FileDiff | undefined,
  isAdded: boolean,
): { text: string; mode?: string } | undefined {
  if (diff ? diff.status === "deleted" : isAdded) return undefined;
  const parts: string[] = [];
  let next = 0;
  for (const { header, lines } of diff?.hunks ?? []) {
    const at = header ? header.oldStart - Math.min(1, header.oldCount) : next;
    parts.push(joinLines(base.slice(next, at)), joinLines(sideLines(lines, "new")));
    next = at + sideLines(lines, "old").length;
  }
  return { text: parts.join("") + joinLines(base.slice(next)), mode: diff?.newMode };
}

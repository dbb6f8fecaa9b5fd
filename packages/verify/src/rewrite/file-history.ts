import type { DiffBlock } from "@plandiff/plan";
import { bytesOf, copyFile, copyFiles, type Files, type TextFile } from "../code/text-file.ts";
import type { Comparison } from "../compare-plan.ts";
import { isGuess } from "../match/match-change.ts";
import { swapSides } from "../match/swap-sides.ts";
import type { Step } from "../match/trace.ts";

/** A path and what it holds at one point of a plan. There is no file before it is added. */
export interface FileVersion {
  path: string;
  file?: TextFile;
}

/** A file just before one diff, and just after it. */
export interface Transition {
  old: FileVersion;
  new: FileVersion;
}

/** What one diff does to its file. One in conflict does nothing. */
export interface DiffEffect extends Transition {
  block: DiffBlock;
  step: Step;
}

/** One file, followed through the diffs of a plan that change or rename it. */
export interface FileHistory {
  /** The file as the code has it, and with the pending diffs applied. */
  start: FileVersion;
  end: FileVersion;
  /** The diffs that lead up to `start`, and those that follow it, each in the plan's order. */
  applied: DiffEffect[];
  remaining: DiffEffect[];
}

/** The history of each file that a plan's diffs change. A copy counts as a new file. */
export function fileHistories({ steps, before }: Comparison): FileHistory[] {
  const histories: FileHistory[] = [];
  const open = (byPath: Map<string, FileHistory>, path: string): FileHistory => {
    const known = byPath.get(path);
    if (known) return known;
    const isTaken = histories.some(({ start }) => start.path === path);
    const start = { path, file: isTaken ? undefined : before.get(path) };
    const history = { start, end: start, applied: [], remaining: [] };
    histories.push(history);
    return history;
  };

  const byOldPath = new Map<string, FileHistory>();
  const undone = copyFiles(before);
  for (const step of steps.filter(isApplied).reverse()) {
    const effect = effectOf(step, undone);
    const history = open(byOldPath, effect.new.path);
    history.applied.unshift(effect);
    byOldPath.delete(effect.new.path);
    byOldPath.set(effect.old.path, history);
  }

  const byNewPath = new Map(histories.map((history) => [history.start.path, history]));
  const files = copyFiles(before);
  for (const step of steps.filter((each) => !isApplied(each))) {
    const effect = effectOf(step, files);
    const history = open(byNewPath, effect.old.path);
    history.remaining.push(effect);
    history.end = effect.new;
    byNewPath.delete(effect.old.path);
    byNewPath.set(effect.new.path, history);
  }
  return histories;
}

function isApplied({ match }: Step): boolean {
  return match?.side === "new";
}

/** Applies or undoes a step in `files`. */
function effectOf(step: Step, files: Files): DiffEffect {
  const { change, match } = step;
  const { block, paths } = change;
  const oldPath = (block.diff.status === "copied" ? paths.new : (paths.old ?? paths.new)) ?? "";
  const newPath = paths.new ?? oldPath;
  const versionAt = (path: string): FileVersion => {
    const file = files.get(path);
    return { path, file: file && copyFile(file) };
  };
  const found = versionAt(isApplied(step) ? newPath : oldPath);
  if (!match) return { block, step, old: found, new: found };
  swapSides(change, files, match);
  return isApplied(step)
    ? { block, step, old: versionAt(oldPath), new: found }
    : { block, step, old: found, new: versionAt(newPath) };
}

/** Every diff of some files. */
export function effectsOf(histories: readonly FileHistory[]): DiffEffect[] {
  return histories.flatMap(({ applied, remaining }) => [...applied, ...remaining]);
}

/** Whether a diff fits its file in just one way. */
export function isCertain({ step: { change, match } }: DiffEffect): boolean {
  return match !== undefined && !isGuess(change, match);
}

/** Whether two files have the same content, and the same mode where both are known. */
export function isSameFile(a: TextFile | undefined, b: TextFile | undefined): boolean {
  if (!a || !b) return a === b;
  return (a.mode ?? b.mode) === (b.mode ?? a.mode) && bytesOf(a).equals(bytesOf(b));
}

/** Whether two versions are the same file at the same path, or both no file. */
export function isSameVersion(a: FileVersion, b: FileVersion): boolean {
  return isSameFile(a.file, b.file) && (!a.file || a.path === b.path);
}

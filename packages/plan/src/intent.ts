import type { DiffLine, FileDiff, Hunk } from "@plandiff/core";
import { filePaths } from "@plandiff/diff";
import { allBlocks } from "./all-blocks.ts";
import { listEntries } from "./list-entries.ts";
import type { DiffBlock, Plan } from "./model.ts";

/**
 * What a plan's diffs add and remove and which files it lists, as a text that is only for comparing.
 * Line numbers, context, prose, annotations, notes and the plan's format play no part in it. It is
 * empty for a plan that names no file to change.
 */
export function intentOf(plan: Plan): string {
  const diffs = allBlocks(plan).filter((block) => block.type === "diff");
  const entries = new Set(listEntries(plan).map(({ letter = "", path }) => `${letter} ${path}`));
  if (entries.size === 0 && diffs.every(({ file }) => file === "")) return "";
  // Only a rename or a copy makes one file's diff depend on another's.
  const isOrdered = diffs.some(({ diff }) => diff.status === "renamed" || diff.status === "copied");
  if (!isOrdered) diffs.sort((a, b) => Number(a.file > b.file) - Number(a.file < b.file));
  return JSON.stringify([diffs.map(changeOf), [...entries].sort()]);
}

function changeOf({ file, diff }: DiffBlock): unknown[] {
  const { status, binary, binaryPatch, hunks } = diff;
  const { oldPath } = filePaths(diff, file);
  return [file, oldPath, status, modeSetBy(diff), binary, binaryPatch, hunks.flatMap(runsOf)];
}

/** A diff may leave out the mode of a file that keeps it, is deleted, or is new and ordinary. */
function modeSetBy({ status, oldMode, newMode }: FileDiff): string | undefined {
  const unchanged = status === "added" ? "100644" : oldMode;
  return newMode === unchanged ? undefined : newMode;
}

type Run = Record<"remove" | "add", unknown[]>;

/** The groups of changed lines that have no context between them. */
function runsOf({ lines }: Hunk): Run[] {
  const runs: Run[] = [];
  let run: Run | undefined;
  for (const line of lines) {
    if (line.kind === "context") {
      run = undefined;
      continue;
    }
    if (!run) {
      run = { remove: [], add: [] };
      runs.push(run);
    }
    run[line.kind].push(bytesOf(line));
  }
  return runs;
}

function bytesOf({ text, cr, noNewline }: DiffLine): string {
  return `${text}${cr ? "\r" : ""}${noNewline ? "" : "\n"}`;
}

import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { asCaptureError } from "../capture-error.ts";
import { GitError, runGit } from "./run-git.ts";

/** Two versions of a text file, and the one that both come from. */
export type MergeInput = Record<"ours" | "base" | "theirs", Buffer>;

/** A place that both sides change in different ways. */
export interface MergeConflict {
  ours: string[];
  base: string[];
  theirs: string[];
}

/** Longer than any run of one character that a line of code starts with. */
const markerSize = 199;

/** Merges with `git merge-file`. In a conflict, `bytes` has our side. */
export async function mergeFile(
  input: MergeInput,
): Promise<{ bytes: Buffer; conflicts: MergeConflict[] }> {
  const { ours, base, theirs } = input;
  if (base.equals(ours)) return { bytes: theirs, conflicts: [] };
  if (base.equals(theirs) || ours.equals(theirs)) return { bytes: ours, conflicts: [] };

  const folder = await mkdtemp(join(tmpdir(), "plandiff-")).catch((error: unknown) => {
    throw asCaptureError(error, `write to ${tmpdir()}`);
  });
  const merge = async (...flags: string[]): Promise<{ bytes: Buffer; isClean: boolean }> => {
    const names = ["ours", "base", "theirs"] as const;
    await Promise.all(names.map((name) => writeFile(join(folder, name), input[name])));
    const git = { folder, config: ["merge.conflictStyle=merge"] };
    const isClean = await runGit(git, ["merge-file", ...flags, ...names]).then(
      () => true,
      (error: unknown) => {
        // Up to 127, the exit code counts the conflicts.
        if (error instanceof GitError && error.exitCode <= 127) return false;
        throw error;
      },
    );
    return { bytes: await readFile(join(folder, "ours")), isClean };
  };
  try {
    const { bytes, isClean } = await merge();
    if (isClean) return { bytes, conflicts: [] };
    const marked = await merge("--diff3", `--marker-size=${markerSize}`);
    return { bytes: (await merge("--ours")).bytes, conflicts: parseConflicts(marked.bytes) };
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

function parseConflicts(marked: Buffer): MergeConflict[] {
  const conflicts: MergeConflict[] = [];
  let side: string[] | undefined;
  for (const line of marked.toString().split(/\r?\n/)) {
    const isMarker = (character: string): boolean => line.startsWith(character.repeat(markerSize));
    if (isMarker("<")) {
      side = [];
      conflicts.push({ ours: side, base: [], theirs: [] });
    } else if (isMarker("|")) side = conflicts.at(-1)?.base;
    else if (isMarker("=")) side = conflicts.at(-1)?.theirs;
    else if (isMarker(">")) side = undefined;
    else side?.push(line);
  }
  return conflicts;
}

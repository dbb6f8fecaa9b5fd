import { createHash } from "node:crypto";
import type { Context } from "../change.ts";
import { indexNotes, noteOn } from "./index-notes.ts";
import { pathsBelow } from "./omitted.ts";
import { type GitDiff, readDiff } from "./read-diff.ts";
import type { Repository } from "./repository.ts";
import { copyIndex, openInScratch, type Scratch } from "./scratch.ts";
import { stageAll } from "./stage.ts";

/**
 * Compares a commit, or nothing, with the working tree of a repository seen from its root. The
 * files are stored first, so a later edit cannot set `read` and the patch apart.
 */
export function diffWorktree(
  repository: Repository,
  base: string | null,
  context: Context,
): Promise<GitDiff> {
  return openInScratch(repository, async (scratch) => {
    await copyIndex(repository, scratch);
    const omit = await storeWorktree(repository, scratch, context);
    const emptyTree = createHash(repository.objectFormat).update("tree 0\0").digest("hex");
    const { previewBytes } = context;
    return readDiff(scratch.isolated, { base: base ?? emptyTree, omit, previewBytes });
  });
}

/** Brings the scratch index up to date with the working tree, and gives the paths left out. */
export async function storeWorktree(
  repository: Repository,
  scratch: Scratch,
  context: Context,
): Promise<string[]> {
  // The temporary folder may itself be inside the working tree.
  const omit = await pathsBelow(repository.folder, [...context.omit, scratch.isolated.folder]);
  const skip = (path: string): boolean => omit.some((name) => `${path}/`.startsWith(`${name}/`));
  // Neither may still be running when a failure of the other removes the scratch folder.
  const tasks = [stageAll(scratch.staging, skip), indexNotes(repository)] as const;
  await Promise.allSettled(tasks);
  const [{ nested, warnings }, notes] = await Promise.all(tasks);

  for (const note of notes) if (!skip(note.path ?? "")) context.note(note);
  for (const path of nested) context.note(noteOn(path, "nested-repository"));
  for (const line of warnings) {
    context.note({
      severity: "warning",
      code: "git",
      message: line.replace(/^(?:warning: )?/, "git says: "),
    });
  }
  return omit;
}

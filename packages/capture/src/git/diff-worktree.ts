import { createHash } from "node:crypto";
import type { Repository } from "@plandiff/repo";
import { copyIndex, openInScratch, type Scratch, stageAll } from "@plandiff/repo";
import type { CaptureContext } from "../change.ts";
import { pathsBelow } from "../paths.ts";
import { indexDiagnostics, indexWarning } from "./index-diagnostics.ts";
import { type GitDiff, readDiff } from "./read-diff.ts";

/**
 * Compares a commit, or an empty tree, with the working tree. `repository` must be at its root. The
 * files are stored first, so that a later edit cannot make `read` disagree with the patch.
 */
export function diffWorktree(
  repository: Repository,
  base: string | null,
  context: CaptureContext,
): Promise<GitDiff> {
  return openInScratch(repository, async (scratch) => {
    await copyIndex(repository, scratch);
    const omit = await storeWorktree(repository, scratch, context);
    const emptyTree = createHash(repository.objectFormat).update("tree 0\0").digest("hex");
    const { previewBytes } = context;
    return readDiff(scratch.isolated, { base: base ?? emptyTree, omit, previewBytes });
  });
}

/** Stages the working tree in the scratch index, and returns the paths that were left out. */
export async function storeWorktree(
  repository: Repository,
  scratch: Scratch,
  context: CaptureContext,
): Promise<string[]> {
  // The temporary folder may itself be inside the working tree.
  const omit = pathsBelow(repository.folder, [...context.omit, scratch.isolated.folder]);
  const skip = (path: string): boolean => omit.some((name) => `${path}/`.startsWith(`${name}/`));
  // Wait for both, so that neither is still running when a failure removes the scratch folder.
  const tasks = [stageAll(scratch.staging, skip), indexDiagnostics(repository)] as const;
  await Promise.allSettled(tasks);
  const [{ nested, warnings }, diagnostics] = await Promise.all(tasks);

  for (const each of diagnostics) if (!skip(each.path ?? "")) context.report(each);
  for (const path of nested) context.report(indexWarning(path, "nested-repository"));
  for (const line of warnings) {
    const message = line.replace(/^(?:warning: )?/, "git says: ");
    context.report({ severity: "warning", code: "git", message });
  }
  return omit;
}

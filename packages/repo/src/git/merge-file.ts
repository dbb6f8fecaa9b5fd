import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { asRepoError } from "../disk/repo-error.ts";
import { GitError, runGit } from "./run-git.ts";

/** Merges two versions of a text file with `git merge-file`. There is no answer if they conflict. */
export async function mergeFile(
  base: Buffer,
  ours: Buffer,
  theirs: Buffer,
): Promise<Buffer | undefined> {
  const folder = await mkdtemp(join(tmpdir(), "plandiff-")).catch((error: unknown) => {
    throw asRepoError(error, `write to ${tmpdir()}`);
  });
  try {
    const files = { ours, base, theirs };
    for (const [name, bytes] of Object.entries(files)) await writeFile(join(folder, name), bytes);
    return await runGit({ folder }, ["merge-file", "--stdout", ...Object.keys(files)]);
  } catch (error) {
    // Up to 127, the exit code counts the conflicts.
    if (error instanceof GitError && error.exitCode <= 127) return undefined;
    throw error;
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

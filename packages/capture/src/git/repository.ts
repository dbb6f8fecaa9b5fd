import { quote } from "@plandiff/diff";
import { CaptureError } from "../capture-error.ts";
import { realFolder } from "../read-folder.ts";
import { GitError, type GitPlace, runGit } from "./run-git.ts";

/** A git repository, seen from one of its folders. Paths are relative to that folder. */
export interface Repository extends GitPlace {
  isShallow: boolean;
}

/** Opens the repository that holds a folder. Throws if there is none, or no git. */
export async function openRepository(path: string): Promise<Repository> {
  const folder = await realFolder(path);
  try {
    const shallow = await runGit({ folder }, ["rev-parse", "--is-shallow-repository"]);
    return { folder, isShallow: shallow.toString().trim() === "true" };
  } catch (error) {
    if (!(error instanceof GitError && error.stderr.includes("not a git repository"))) throw error;
    throw new CaptureError(`${folder} is not in a git repository`);
  }
}

/** The id of the commit that a ref names. Throws if it names none. */
export async function resolveCommit(repository: Repository, ref: string): Promise<string> {
  if (ref.startsWith("-")) {
    throw new CaptureError(`${quote(ref)} looks like an option. Name a branch, a tag or a commit.`);
  }
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`];
  const output = await runGit(repository, args).catch((error: unknown) => {
    if (error instanceof GitError && error.exitCode === 1) return "";
    throw error;
  });
  const id = output.toString().trim();
  // `^main` verifies too, as the id behind a caret.
  if (/^[\da-f]+$/.test(id)) return id;
  const hint = repository.isShallow ? ". The clone is shallow: run `git fetch --unshallow`." : "";
  throw new CaptureError(`git knows no commit ${quote(ref)} in ${repository.folder}${hint}`);
}

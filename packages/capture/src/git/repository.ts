import { resolve } from "node:path";
import { quote } from "@plandiff/core";
import { CaptureError } from "../capture-error.ts";
import { realFolder } from "../read-folder.ts";
import { askGit, GitError, type GitPlace, runGit } from "./run-git.ts";

/** A git repository, seen from one of its folders. Paths are relative to that folder. */
export interface Repository extends GitPlace {
  isShallow: boolean;
  /** The top of its working tree. There is none in a bare repository, or inside `.git`. */
  root?: string;
  /** The absolute paths of its object folder and its index. */
  objects: string;
  index: string;
  objectFormat: string;
}

const questions = [
  ...["--is-shallow-repository", "--is-inside-work-tree", "--show-object-format"],
  ...["--git-path", "objects", "--git-path", "index", "--show-cdup"],
];
// A path may hold a line break, so each is known by its end.
const answers = /^(\w+)\n(\w+)\n(\w+)\n(.*?objects)\n(.*?index)\n(.*?)\n?$/s;

/** Opens the repository that holds a folder. Throws if there is none, or no git. */
export async function openRepository(path: string, signal?: AbortSignal): Promise<Repository> {
  return describeRepository({ folder: await realFolder(path), signal });
}

/** Asks git where a repository keeps things. */
export async function describeRepository(place: GitPlace): Promise<Repository> {
  const { folder } = place;
  const output = await runGit(place, ["rev-parse", ...questions]).catch((error: unknown) => {
    if (!(error instanceof GitError && error.stderr.includes("not a git repository"))) throw error;
    throw new CaptureError(`${folder} is not in a git repository`, "not-a-repository");
  });
  const [, shallow, inside, objectFormat, objects = "", index = "", up = ""] =
    answers.exec(output.toString()) ?? [];
  if (!objectFormat) throw new CaptureError("cannot use this git: it is too old", "no-git");
  return {
    ...place,
    isShallow: shallow === "true",
    root: inside === "true" ? resolve(folder, up) : undefined,
    objects: resolve(folder, objects),
    index: resolve(folder, index),
    objectFormat,
  };
}

/** The top of a repository's working tree. Throws if it has none. */
export function worktreeRoot({ root, folder }: Repository): string {
  if (root) return root;
  const message = `${folder} has no working tree: it is git's own folder`;
  throw new CaptureError(message, "not-a-repository");
}

/** The id of the commit that a ref names. Throws if it names none. */
export async function resolveCommit(
  repository: GitPlace & { isShallow?: boolean },
  ref: string,
): Promise<string> {
  if (ref.startsWith("-")) {
    const message = `${quote(ref)} looks like an option. Name a branch, a tag or a commit.`;
    throw new CaptureError(message, "unknown-ref");
  }
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`];
  const id = (await askGit(repository, args)) ?? "";
  // `^main` verifies too, as the id behind a caret.
  if (/^[\da-f]+$/.test(id)) return id;
  const hint = repository.isShallow ? ". The clone is shallow: run `git fetch --unshallow`." : "";
  const message = `git knows no commit ${quote(ref)} in ${repository.folder}${hint}`;
  throw new CaptureError(message, "unknown-ref");
}

/** The branch that is checked out, also before its first commit. A detached HEAD has none. */
export async function currentBranch(place: GitPlace): Promise<string | undefined> {
  return (await askGit(place, ["symbolic-ref", "--quiet", "HEAD"]))?.replace(/^refs\/heads\//, "");
}

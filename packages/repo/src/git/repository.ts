import { resolve } from "node:path";
import { quote } from "@plandiff/core";
import { realFolder } from "../disk/read-folder.ts";
import { RepoError } from "../disk/repo-error.ts";
import { GitError, type GitOptions, queryGit, runGit } from "./run-git.ts";

/** A git repository, seen from one of its folders. Paths are relative to that folder. */
export interface Repository extends GitOptions {
  isShallow: boolean;
  /** The root of its working tree. There is none in a bare repository, or inside `.git`. */
  root?: string;
  /** The absolute paths of its object folder and its index. */
  objects: string;
  index: string;
  objectFormat: string;
}

const layoutFlags = [
  ...["--is-shallow-repository", "--is-inside-work-tree", "--show-object-format"],
  ...["--git-path", "objects", "--git-path", "index", "--show-cdup"],
];
// A path may contain a line break, so each one is matched by its last segment.
const layoutPattern = /^(\w+)\n(\w+)\n(\w+)\n(.*?objects)\n(.*?index)\n(.*?)\n?$/s;

/** The first git that takes settings from `GIT_CONFIG_COUNT`. An older one silently ignores them. */
const minimum = { major: 2, minor: 31 };

/** Opens the repository that holds a folder. Throws if there is none, or no git that is new enough. */
export async function openRepository(path: string, signal?: AbortSignal): Promise<Repository> {
  const git = { folder: await realFolder(path), signal };
  // An old git may fail to describe the repository, and then its age is the error to report.
  const tasks = [requireMinimumVersion(git), describeRepository(git)] as const;
  await Promise.allSettled(tasks);
  await tasks[0];
  return tasks[1];
}

async function requireMinimumVersion(git: GitOptions): Promise<void> {
  const output = (await runGit(git, ["version"])).toString().trim();
  const [major = 0, minor = 0] = /(\d+)\.(\d+)/.exec(output)?.slice(1).map(Number) ?? [];
  if (major > minimum.major || (major === minimum.major && minor >= minimum.minor)) return;
  const needed = `plandiff needs git ${minimum.major}.${minimum.minor} or later`;
  throw new RepoError(`${needed}, and the one on the PATH is ${quote(output)}`, "no-git");
}

/** Like `openRepository`, but git then runs at the root of the working tree, if there is one. */
export async function openAtRoot(path = ".", signal?: AbortSignal): Promise<Repository> {
  const repository = await openRepository(path, signal);
  return { ...repository, folder: repository.root ?? repository.folder };
}

/** Asks git for a repository's layout. */
export async function describeRepository(git: GitOptions): Promise<Repository> {
  const { folder } = git;
  const output = await runGit(git, ["rev-parse", ...layoutFlags]).catch((error: unknown) => {
    if (!(error instanceof GitError && error.stderr.includes("not a git repository"))) throw error;
    throw new RepoError(`${folder} is not in a git repository`, "not-a-repository");
  });
  const [, shallow, inside, objectFormat, objects = "", index = "", up = ""] =
    layoutPattern.exec(output.toString()) ?? [];
  if (!objectFormat) throw new RepoError(`git cannot describe the repository of ${folder}`, "git");
  return {
    ...git,
    isShallow: shallow === "true",
    root: inside === "true" ? resolve(folder, up) : undefined,
    objects: resolve(folder, objects),
    index: resolve(folder, index),
    objectFormat,
  };
}

/** Throws if a repository has no working tree. */
export function requireWorktree({ root, folder }: Repository): void {
  if (root) return;
  const message = `${folder} has no working tree: it is git's own folder`;
  throw new RepoError(message, "not-a-repository");
}

/** The id of the commit that a ref names. Throws if it names none. */
export async function resolveCommit(repository: Repository, ref: string): Promise<string> {
  if (ref.startsWith("-")) {
    const message = `${quote(ref)} looks like an option. Name a branch, a tag or a commit.`;
    throw new RepoError(message, "unknown-ref");
  }
  const id = await findCommit(repository, ref);
  if (id) return id;
  const hint = repository.isShallow ? ". The clone is shallow: run `git fetch --unshallow`." : "";
  const message = `git knows no commit ${quote(ref)} in ${repository.folder}${hint}`;
  throw new RepoError(message, "unknown-ref");
}

/** The id of the commit that a ref names, if it names one. */
export async function findCommit(git: GitOptions, ref: string): Promise<string | undefined> {
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`];
  const id = (await queryGit(git, args)) ?? "";
  // `--verify` also accepts `^main`, and then prints the id with a caret in front.
  return /^[\da-f]+$/.test(id) ? id : undefined;
}

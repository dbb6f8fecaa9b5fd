import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Repository } from "@plandiff/repo";
import { asRepoError, GitError, type GitOptions, RepoError, runGit } from "@plandiff/repo";
import envPaths from "env-paths";
import { withoutCredentials } from "./address.ts";

/**
 * Opens the bare repository that caches what was fetched from a URL. Runs share it without a lock,
 * because they only add to it, and every object and ref in it is named after its content.
 */
export async function openCache(
  repository: Repository,
  url: string,
  cacheDir: string = envPaths("plandiff", { suffix: "" }).cache,
): Promise<GitOptions> {
  const format = repository.objectFormat;
  const isPath = !/^[^/]+:/.test(url);
  const source = isPath ? resolve(repository.folder, url) : withoutCredentials(url);
  const key = createHash("sha256").update(`${format} ${source}`).digest("hex").slice(0, 32);
  const folder = resolve(cacheDir, `${key}.git`);
  const at = (path: string): GitOptions => ({
    folder: path,
    env: { GIT_DIR: path },
    signal: repository.signal,
  });
  try {
    if (!existsSync(folder)) {
      await mkdir(cacheDir, { recursive: true, mode: 0o700 });
      await create(at(await mkdtemp(`${folder}-`)), format, folder);
    }
    // Its configuration could name programs for git to run.
    if (process.getuid && (await stat(folder)).uid !== process.getuid()) {
      throw new RepoError(`${folder} belongs to another user. Pick another --cache-dir.`, "cache");
    }
  } catch (error) {
    if (error instanceof RepoError) throw error;
    const { message } = asRepoError(error, `keep a cache in ${cacheDir}`);
    throw new RepoError(`${message}. Pick another --cache-dir.`, "cache");
  }
  if (!["HEAD", "objects", "refs"].every((name) => existsSync(join(folder, name)))) {
    throw new RepoError(`the cache is damaged. Delete ${folder} and try again.`, "cache");
  }
  return at(folder);
}

/** Creates the repository under a temporary name, so that no other run sees it half made. */
async function create(temporary: GitOptions, format: string, folder: string): Promise<void> {
  try {
    const options = ["--bare", "--template=", "--shared=false", `--object-format=${format}`];
    await runGit(temporary, ["init", ...options]);
    await rename(temporary.folder, folder).catch((error: unknown) => {
      if (!existsSync(folder)) throw error;
    });
  } finally {
    await rm(temporary.folder, { recursive: true, force: true });
  }
}

/** Gives fetched commits a ref, so that later fetches can tell the remote not to send them again. */
export async function addRefs(cache: GitOptions, commits: readonly string[]): Promise<void> {
  for (const id of commits) {
    await runGit(cache, ["update-ref", `refs/tips/${id}`, id]).catch((error: unknown) => {
      // Another run is writing the very same ref, or was killed while it did.
      if (!(error instanceof GitError && error.stderr.includes("cannot lock ref"))) throw error;
    });
  }
}

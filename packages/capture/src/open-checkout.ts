import type { ReadEntry } from "@plandiff/core";
import { findGitRoot } from "@plandiff/system";
import { CaptureError } from "./capture-error.ts";
import { describeCheckout } from "./checkout.ts";
import { openConvertedFiles } from "./git/converted-files.ts";
import { openRepository, type Repository } from "./git/repository.ts";
import { runGit, splitRecords } from "./git/run-git.ts";
import { openListing, parseListing, type Version } from "./git/version.ts";
import { openFolder, realFolder } from "./read-folder.ts";

type Reader = Pick<Version, "read" | "close">;

/**
 * Opens a folder as git sees it: a file is read through its clean filter and its encoding, and one
 * that a sparse checkout leaves out is read from the index. Line endings stay as they are on the
 * disk, except in the files in `withStoredEndings`. Outside a repository, or where git is missing
 * or refuses it, the files are read as they are.
 */
export async function openCheckout(
  path: string,
  withStoredEndings: ReadonlySet<string> = new Set(),
): Promise<Reader> {
  const folder = await realFolder(path);
  if (findGitRoot(folder) === undefined) return openWithoutGit(folder);
  let repository: Repository;
  try {
    repository = await openRepository(folder);
  } catch (error) {
    if (!(error instanceof CaptureError)) throw error;
    return openWithoutGit(folder, error);
  }
  if (repository.root === undefined) return openWithoutGit(folder);
  return openWithGit(repository, withStoredEndings);
}

async function openWithGit(
  repository: Repository,
  withStoredEndings: ReadonlySet<string>,
): Promise<Reader> {
  const converted = openConvertedFiles(repository, withStoredEndings);
  const readFolder = await openFolder(repository.folder, converted.read);
  let leftOut: Promise<Version> | undefined;
  return {
    async read(path) {
      const entry = await readFolder(path);
      if (entry.type !== "missing") return entry;
      leftOut ??= openLeftOut(repository);
      return (await leftOut).read(path);
    },
    async close() {
      const version = await leftOut?.catch(() => undefined);
      await Promise.all([converted.close(), version?.close()]);
    },
  };
}

/** The files that git does not expect on the disk, which are those marked skip-worktree. */
async function openLeftOut(repository: Repository): Promise<Version> {
  const records = splitRecords(await runGit(repository, ["ls-files", "-z", "--stage", "-t"]));
  const skipped = records.flatMap((record) => (record.startsWith("S ") ? record.slice(2) : []));
  return openListing(repository, parseListing(skipped));
}

/** Only git can tell a deleted file from one that a sparse checkout leaves out. */
async function openWithoutGit(folder: string, cause?: CaptureError): Promise<Reader> {
  const readFolder = await openFolder(folder);
  const { isSparse } = await describeCheckout(folder);
  const read: ReadEntry = async (path) => {
    const entry = await readFolder(path);
    if (entry.type !== "missing" || !isSparse || !cause) return entry;
    const message = `cannot tell whether this sparse checkout leaves out ${path}: ${cause.message}`;
    throw new CaptureError(message, cause.code, path);
  };
  return { read, close: async () => {} };
}

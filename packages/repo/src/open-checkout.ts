import type { ReadEntry } from "@plandiff/core";
import { findGitRoot } from "@plandiff/system";
import { describeCheckout } from "./disk/checkout.ts";
import { openFolder, realFolder } from "./disk/read-folder.ts";
import { RepoError } from "./disk/repo-error.ts";
import { openBlobs } from "./git/blobs.ts";
import { openConvertedFiles } from "./git/converted-files.ts";
import { type Listing, parseListing, readListing } from "./git/listing.ts";
import { openRepository, type Repository } from "./git/repository.ts";
import { runGit, splitRecords } from "./git/run-git.ts";

interface Reader {
  read: ReadEntry;
  close(): Promise<void>;
}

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
    if (!(error instanceof RepoError)) throw error;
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
  const blobs = openBlobs(repository);
  let leftOut: Promise<ReadEntry> | undefined;
  return {
    async read(path) {
      const entry = await readFolder(path);
      if (entry.type !== "missing") return entry;
      leftOut ??= listLeftOut(repository).then((listing) => readListing(blobs, listing));
      return (await leftOut)(path);
    },
    async close() {
      await Promise.all([converted.close(), blobs.close()]);
    },
  };
}

/** The files that git does not expect on the disk, which are those marked skip-worktree. */
async function listLeftOut(repository: Repository): Promise<Listing> {
  const records = splitRecords(await runGit(repository, ["ls-files", "-z", "--stage", "-t"]));
  const skipped = records.flatMap((record) => (record.startsWith("S ") ? record.slice(2) : []));
  return parseListing(skipped);
}

/** Only git can tell a deleted file from one that a sparse checkout leaves out. */
async function openWithoutGit(folder: string, cause?: RepoError): Promise<Reader> {
  const readFolder = await openFolder(folder);
  const { isSparse } = await describeCheckout(folder);
  const read: ReadEntry = async (path) => {
    const entry = await readFolder(path);
    if (entry.type !== "missing" || !isSparse || !cause) return entry;
    const message = `cannot tell whether this sparse checkout leaves out ${path}: ${cause.message}`;
    throw new RepoError(message, cause.code, path);
  };
  return { read, close: async () => {} };
}

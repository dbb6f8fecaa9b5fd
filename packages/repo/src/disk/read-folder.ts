import { lstat, readFile, readlink, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Entry, ReadEntry } from "@plandiff/core";
import { type Checkout, describeCheckout } from "./checkout.ts";
import { createCaseCheck } from "./letter-case.ts";
import { maxBytes, overMaxBytes } from "./limits.ts";
import { asRepoError, RepoError } from "./repo-error.ts";

const absent = ["ENOENT", "ENOTDIR", "ENAMETOOLONG"];

/** Gives the content to use in place of a file's own, if there is any. */
type Convert = (path: string) => Promise<Buffer | undefined>;

/**
 * Returns a reader for the files in a folder. It needs no git, and throws for an unreadable file.
 */
export async function openFolder(folder: string, convert?: Convert): Promise<ReadEntry> {
  const root = await realFolder(folder);
  const checkout = await describeCheckout(root);
  const isMiscased = createCaseCheck();
  const read: ReadEntry = async (path) =>
    (await isMiscased(join(root, path)))
      ? { type: "missing" }
      : readEntry(root, path, checkout, convert);
  return (path) =>
    read(path).catch((error: NodeJS.ErrnoException) => {
      if (absent.includes(error.code ?? "")) return { type: "missing" };
      throw asRepoError(error, `read ${path}`);
    });
}

/** A folder's absolute path, with no link in it. Throws if there is no such folder. */
export async function realFolder(folder: string): Promise<string> {
  const action = `read the folder ${folder || '""'}`;
  const stats = await stat(folder).catch((error: unknown) => {
    throw asRepoError(error, action);
  });
  if (!stats.isDirectory()) throw new RepoError(`cannot ${action}: it is a file`);
  return realpath(folder);
}

async function readEntry(
  root: string,
  path: string,
  checkout: Checkout,
  convert?: Convert,
): Promise<Entry> {
  const file = join(root, path);
  const stats = await lstat(file);
  if (stats.isSymbolicLink()) return { type: "link", bytes: await readlink(file, "buffer") };
  if (stats.isDirectory()) {
    return { type: (await checkout.isSubmodule(file)) ? "submodule" : "folder" };
  }
  // Reading one of these might never end.
  if (!stats.isFile()) {
    throw new RepoError(`cannot read ${path}: it is a pipe, a socket or a device`);
  }
  const converted = await convert?.(path);
  if (!converted && stats.size > maxBytes) {
    throw new RepoError(`cannot read ${path}: it is ${overMaxBytes}`);
  }
  const bytes = converted ?? (await readFile(file));
  const mode = stats.mode & 0o100 ? "100755" : "100644";
  return {
    type: "file",
    bytes,
    mode: checkout.hasModes ? mode : undefined,
    isConverted: converted !== undefined,
  };
}

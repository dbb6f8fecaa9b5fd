import {
  CaptureError,
  findGitRoot,
  openCommit,
  openFolder,
  openRepository,
  resolveCommit,
  type Version,
} from "@plandiff/capture";
import type { ReadEntry } from "@plandiff/core";
import { UsageError } from "../exit.ts";

/** The code that plans are compared with. */
export interface Code {
  folder: string;
  /** Reads `commit` if there is one, else the folder. */
  read: ReadEntry;
  /** What `--ref` and `--since` name. */
  commit?: Version;
  base?: Version;
}

/** Which code to open. */
export interface CodeOptions {
  repo?: string;
  ref?: string;
  since?: string;
}

/** Gives `use` the code, and closes it again. Throws a `UsageError` for what cannot be read. */
export async function withCode<Result>(
  { repo, ref, since }: CodeOptions,
  use: (code: Code) => Promise<Result>,
): Promise<Result> {
  const folder = repo ?? findGitRoot(".") ?? ".";
  const opened: Version[] = [];
  const open = async (name: string | undefined): Promise<Version | undefined> => {
    if (name === undefined) return undefined;
    const repository = await openRepository(folder);
    const version = await openCommit(repository, await resolveCommit(repository, name));
    opened.push(version);
    return version;
  };
  try {
    const [commit, base] = [await open(ref), await open(since)];
    return await use({ folder, read: commit?.read ?? (await openFolder(folder)), commit, base });
  } catch (error) {
    throw error instanceof CaptureError ? new UsageError(error.message) : error;
  } finally {
    await Promise.all(opened.map((version) => version.close()));
  }
}

import {
  findGitRoot,
  openCommit,
  openFolder,
  openRepository,
  resolveCommit,
  type Version,
} from "@plandiff/capture";
import type { ReadEntry } from "@plandiff/core";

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
  /** The folder that a plan's paths start from. By default, the nearest that holds `.git`. */
  repo?: string;
  /** A commit to read in place of the working tree. */
  ref?: string;
  /** The commit that the plans start from. Any other change since then is an error. */
  since?: string;
}

/** Gives `use` the code, and closes it again. Rejects for what cannot be read. */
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
  } finally {
    await Promise.all(opened.map((version) => version.close()));
  }
}

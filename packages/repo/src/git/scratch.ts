import { copyFile, mkdir, mkdtemp, rm, stat, utimes, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { asRepoError } from "../disk/repo-error.ts";
import type { Repository } from "./repository.ts";
import type { GitOptions } from "./run-git.ts";

/** A temporary bare repository that borrows the objects of a real one. */
export interface Scratch {
  /**
   * Runs git with the borrowed objects and the scratch index, but no configuration or attributes.
   */
  isolated: GitOptions;
  /** Runs git in the real repository, but writes the index and new objects to the scratch one. */
  staging: GitOptions;
}

/** Calls `open` with a scratch repository, which is removed on `close` or if `open` fails. */
export async function openInScratch<Opened extends { close(): Promise<void> }>(
  repository: Repository,
  open: (scratch: Scratch) => Promise<Opened>,
): Promise<Opened> {
  const fail = (error: unknown): never => {
    throw asRepoError(error, `write to ${tmpdir()}`);
  };
  const folder = await mkdtemp(resolve(tmpdir(), "plandiff-")).catch(fail);
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 3 });
  try {
    const opened = await open(await createScratch(repository, folder).catch(fail));
    return { ...opened, close: () => opened.close().finally(remove) };
  } catch (error) {
    await remove();
    throw error;
  }
}

/** Starts the scratch index as a copy of the real one, if there is one yet. */
export async function copyIndex({ index }: Repository, { isolated }: Scratch): Promise<void> {
  const copy = join(isolated.folder, "index");
  try {
    // Git rereads files that are as new as the index, so the copy must not be newer than the
    // original.
    const { atime, mtimeMs } = await stat(index);
    await copyFile(index, copy);
    await utimes(copy, atime, Math.floor(mtimeMs / 1000));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return;
    throw asRepoError(error, "copy git's index");
  }
}

async function createScratch(repository: Repository, folder: string): Promise<Scratch> {
  const { objects, objectFormat, signal } = repository;
  const config = [
    "[core]\nrepositoryFormatVersion = 1\nbare = true\nquotePath = false",
    `[extensions]\nobjectFormat = ${objectFormat}\n`,
  ];
  const alternates = `"${objects.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"\n`;
  await mkdir(join(folder, "objects/info"), { recursive: true });
  await Promise.all([
    mkdir(join(folder, "refs")),
    writeFile(join(folder, "HEAD"), "ref: refs/heads/none\n"),
    writeFile(join(folder, "config"), config.join("\n")),
    writeFile(join(folder, "objects/info/alternates"), alternates),
  ]);
  return {
    isolated: {
      signal,
      folder,
      env: {
        GIT_DIR: folder,
        GIT_ATTR_NOSYSTEM: "1",
        GIT_CONFIG_COUNT: "0",
        GIT_CONFIG_GLOBAL: undefined,
        GIT_CONFIG_NOSYSTEM: "1",
        // Git looks for the user's settings and attributes in these, and finds none.
        HOME: folder,
        XDG_CONFIG_HOME: folder,
      },
    },
    staging: {
      signal,
      folder: repository.folder,
      env: { GIT_INDEX_FILE: join(folder, "index"), GIT_OBJECT_DIRECTORY: join(folder, "objects") },
      config: ["index.sparse=false", `lfs.storage=${join(folder, "lfs")}`],
    },
  };
}

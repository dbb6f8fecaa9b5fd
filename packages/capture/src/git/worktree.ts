import { copyFile, mkdir, mkdtemp, rm, stat, utimes, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { asCaptureError, CaptureError } from "../capture-error.ts";
import { type GitPlace, records, runGit } from "./run-git.ts";
import { type Listing, openListing, submoduleMode, type Version } from "./version.ts";

/**
 * Opens the working tree as `git add --all` would store it, so with the line endings and modes of
 * a commit. Git writes to a scratch index and object folder, and `.git` stays as it is. A file for
 * which `skip` holds is not read, and is listed as the index has it.
 */
export async function openWorktree(
  place: GitPlace,
  skip: (path: string) => boolean,
): Promise<Version> {
  const scratch = await mkdtemp(join(tmpdir(), "plandiff-")).catch((error: unknown) => {
    throw asCaptureError(error, `write to ${tmpdir()}`);
  });
  const remove = (): Promise<void> => rm(scratch, { recursive: true, force: true });
  try {
    const staging = await redirectWrites(place, scratch);
    const version = await openListing(staging, await stageAll(staging, skip));
    return { ...version, close: () => version.close().finally(remove) };
  } catch (error) {
    await remove();
    throw error instanceof CaptureError ? error : asCaptureError(error, "copy git's index");
  }
}

async function redirectWrites(place: GitPlace, scratch: string): Promise<GitPlace> {
  const gitPath = async (name: string): Promise<string> => {
    const output = await runGit(place, ["rev-parse", "--git-path", name]);
    return resolve(place.folder, output.toString().slice(0, -1));
  };
  const [index, objects] = await Promise.all([gitPath("index"), gitPath("objects")]);
  const env = {
    GIT_INDEX_FILE: join(scratch, "index"),
    GIT_OBJECT_DIRECTORY: join(scratch, "objects"),
  };
  await mkdir(join(scratch, "objects/info"), { recursive: true });
  await writeFile(join(scratch, "objects/info/alternates"), `${objects}\n`);
  try {
    // Git looks twice at a file that is as new as the index, so the copy must be no newer.
    const { atime, mtimeMs } = await stat(index);
    await copyFile(index, env.GIT_INDEX_FILE);
    await utimes(env.GIT_INDEX_FILE, atime, Math.floor(mtimeMs / 1000));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  }
  return { folder: place.folder, env };
}

async function stageAll(place: GitPlace, skip: (path: string) => boolean): Promise<Listing> {
  // A name need not be UTF-8, so it goes back to git byte for byte.
  const list = async (...args: string[]): Promise<string[]> =>
    records(await runGit(place, args), "latin1");
  const decode = (name: string): string => Buffer.from(name, "latin1").toString();
  const [statuses, untracked] = await Promise.all([
    list("diff-files", "-z", "--name-status", "--relative", "--ignore-submodules=dirty"),
    list("ls-files", "-z", "--others", "--exclude-standard"),
  ]);
  const tracked = statuses.filter((_, index) => index % 2 === 1);
  const deleted = new Set(tracked.filter((_, index) => statuses[index * 2] === "D"));
  const names = [...tracked, ...untracked].filter(
    (name) => !deleted.has(name) && !name.endsWith("/") && !skip(decode(name)),
  );
  await runGit(
    place,
    ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"],
    Buffer.from(names.map((name) => `${name}\0`).join(""), "latin1"),
  );

  const listing = new Map<string, { mode: string; id: string }>();
  for (const record of await list("ls-files", "-z", "--stage")) {
    const tab = record.indexOf("\t");
    const [mode = "", id = ""] = record.slice(0, tab).split(" ");
    const name = record.slice(tab + 1);
    if (!deleted.has(name)) listing.set(decode(name), { mode, id });
  }
  // These are repositories of their own, which may have no commit to name.
  for (const name of untracked.filter((name) => name.endsWith("/"))) {
    listing.set(decode(name.slice(0, -1)), { mode: submoduleMode, id: "" });
  }
  return listing;
}

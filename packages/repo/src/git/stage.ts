import { lstatSync } from "node:fs";
import { isOwnFile } from "@plandiff/system";
import { fromByteString } from "../disk/byte-string.ts";
import { maxBytes, overMaxBytes } from "../disk/limits.ts";
import { RepoError } from "../disk/repo-error.ts";
import { GitError, type GitOptions, runGitWithWarnings, splitRecords } from "./run-git.ts";

/** What could not be staged. */
export interface StageResult {
  /** Untracked folders that are repositories of their own. */
  nested: string[];
  /** Warnings from git that do not concern any file in the tree. */
  warnings: string[];
}

// Git then writes one pack without compressing it, instead of a file for each object.
const quickWrites = [
  "core.bigFileThreshold=1",
  "pack.compression=0",
  "core.looseCompression=0",
  "core.fsync=none",
];

/**
 * Updates a scratch index from the working tree, as `git add --all` would. Paths that match `skip`
 * are not read. Throws if any other path cannot be read.
 */
export async function stageAll(
  git: GitOptions,
  skip: (path: string) => boolean,
): Promise<StageResult> {
  const lists = await Promise.all([
    runGitWithWarnings(git, [
      "diff-files",
      "-z",
      "--name-status",
      "--relative",
      "--ignore-submodules=dirty",
    ]),
    runGitWithWarnings(git, ["ls-files", "-z", "--others", "--exclude-standard"]),
  ]);
  const warnings = [...new Set(lists.flatMap(({ stderr }) => stderr.split("\n").filter(Boolean)))];
  const harmless = warnings.filter((line) => {
    const error = parseUnreadable(line);
    if (error?.path !== undefined && !skip(error.path)) throw error;
    return !error;
  });

  // A name need not be UTF-8, so it goes back to git byte for byte.
  const [statuses = [], others = []] = lists.map(({ stdout }) => splitRecords(stdout, "latin1"));
  const tracked = statuses.filter((_, index) => index % 2 === 1);
  const deleted = new Set(tracked.filter((_, index) => statuses[index * 2] === "D"));
  // A temporary file of plandiff's is no change. Once git tracks it, it is the user's.
  const untracked = others.filter(
    (name) => !isOwnFile(name) && !skip(fromByteString(name).replace(/\/$/, "")),
  );
  const present = [
    ...tracked.filter((name) => !deleted.has(name) && !skip(fromByteString(name))),
    ...untracked.filter((name) => !name.endsWith("/")),
  ];
  // Only new files are checked, because a huge tracked file may have been touched but not changed.
  for (const name of untracked) refuseIfHuge(git.folder, name);

  // `--remove` refuses a path whose folder has become a link.
  if (deleted.size > 0) await updateIndex(git, ["--force-remove"], [...deleted]);
  // Forcing a write also merges a split index, whose other half is in the real repository.
  await updateIndex(git, ["--add", "--remove", "--replace", "--force-write-index"], present);
  return {
    nested: untracked
      .filter((name) => name.endsWith("/"))
      .map((name) => fromByteString(name.slice(0, -1))),
    warnings: harmless,
  };
}

/** Calls `lstat` on a name that is a byte string, and returns `undefined` if that fails. */
export function statOf(folder: string, name: string): { size: number } | undefined {
  try {
    // A few hundred asynchronous calls would take longer than git itself does.
    return lstatSync(Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(name, "latin1")]));
  } catch {
    return undefined;
  }
}

/** Stages files, whose names are byte strings. Throws if git cannot read or convert one. */
export async function updateIndex(
  git: GitOptions,
  flags: string[],
  names: string[],
): Promise<void> {
  const input = Buffer.from(names.map((name) => `${name}\0`).join(""), "latin1");
  // Without this, glibc frees zlib's memory after each file, which costs more than storing the
  // file.
  const env = { ...git.env, MALLOC_TRIM_THRESHOLD_: `${2 ** 23}` };
  const quick = { ...git, env, config: [...(git.config ?? []), ...quickWrites] };
  try {
    const { stderr } = await runGitWithWarnings(
      quick,
      ["update-index", ...flags, "-z", "--stdin"],
      input,
    );
    // Unless a filter is marked `required`, git reports its failure and stores the file unfiltered.
    if (/^error: /m.test(stderr)) throw new GitError("update-index", 0, stderr);
    const refused = /^Ignoring path (.*)/m.exec(stderr)?.[1];
    if (refused)
      throw new RepoError(`cannot read ${refused}: git refuses its name`, "git", refused);
  } catch (error) {
    const causes = error instanceof GitError ? error.stderr.split("\n").map(parseUnreadable) : [];
    throw causes.find(Boolean) ?? error;
  }
}

function refuseIfHuge(folder: string, name: string): void {
  if ((statOf(folder, name)?.size ?? 0) <= maxBytes) return;
  const path = fromByteString(name);
  throw new RepoError(`cannot read ${path}: it is ${overMaxBytes}`, "too-large", path);
}

// Messages about unreadable paths. Git still exits with 0 after most of them. An absolute path is
// one of the user's configuration files, and does not count.
const unreadable = [
  /^warning: could not open directory '(.*?)\/?': ([^:]+)$/,
  /^warning: unable to access '(?!\/|\w:|(?:\.\.\/)*\.git\/)(.*)': ([^:]+)$/,
  /^error: (?:open|lstat|readlink)\("(.*)"\): ([^:]+)$/,
  /^(?!warning: |error: |fatal: |hint: )(.*): (Permission denied|Input\/output error|File name too long)$/,
];

function parseUnreadable(line: string): RepoError | undefined {
  const [, path, cause] = unreadable.map((form) => form.exec(line)).find(Boolean) ?? [];
  if (!cause) return undefined;
  return new RepoError(`cannot read ${path}: ${cause.toLowerCase()}`, "unreadable", path);
}

import { lstatSync } from "node:fs";
import { CaptureError } from "../capture-error.ts";
import { fromBytes } from "../from-bytes.ts";
import { maxBytes, overMaxBytes } from "../limits.ts";
import { GitError, type GitPlace, records, runGitWithWarnings } from "./run-git.ts";

/** What staging could not take in. */
export interface Unstaged {
  /** Untracked folders that are repositories of their own. */
  nested: string[];
  /** What git warned of, without harm to any file of the tree. */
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
 * Brings a scratch index up to date with the working tree, as `git add --all` would. A path for
 * which `skip` holds is not read. Throws for any other that cannot be read.
 */
export async function stageAll(
  place: GitPlace,
  skip: (path: string) => boolean,
): Promise<Unstaged> {
  const lists = await Promise.all([
    runGitWithWarnings(place, [
      "diff-files",
      "-z",
      "--name-status",
      "--relative",
      "--ignore-submodules=dirty",
    ]),
    runGitWithWarnings(place, ["ls-files", "-z", "--others", "--exclude-standard"]),
  ]);
  const warnings = [...new Set(lists.flatMap(({ stderr }) => stderr.split("\n").filter(Boolean)))];
  const harmless = warnings.filter((line) => {
    const error = asUnreadable(line);
    if (error?.path !== undefined && !skip(error.path)) throw error;
    return !error;
  });

  // A name need not be UTF-8, so it goes back to git byte for byte.
  const [statuses = [], others = []] = lists.map(({ stdout }) => records(stdout, "latin1"));
  const tracked = statuses.filter((_, index) => index % 2 === 1);
  const deleted = new Set(tracked.filter((_, index) => statuses[index * 2] === "D"));
  const untracked = others.filter((name) => !skip(fromBytes(name).replace(/\/$/, "")));
  const present = [
    ...tracked.filter((name) => !deleted.has(name) && !skip(fromBytes(name))),
    ...untracked.filter((name) => !name.endsWith("/")),
  ];
  // A tracked file may only have been touched, so its size says nothing of the change.
  for (const name of untracked) refuseIfHuge(place.folder, name);

  // `--remove` refuses a path whose folder has become a link.
  if (deleted.size > 0) await updateIndex(place, ["--force-remove"], [...deleted]);
  // Writing it also joins a split index, whose other half is in the real repository.
  await updateIndex(place, ["--add", "--remove", "--replace", "--force-write-index"], present);
  return {
    nested: untracked
      .filter((name) => name.endsWith("/"))
      .map((name) => fromBytes(name.slice(0, -1))),
    warnings: harmless,
  };
}

/** What `lstat` says of a name in git's bytes, or nothing if it fails. */
export function statOf(folder: string, name: string): { size: number } | undefined {
  try {
    // Through the thread pool, a few hundred of these take longer than git does.
    return lstatSync(Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(name, "latin1")]));
  } catch {
    return undefined;
  }
}

async function updateIndex(place: GitPlace, flags: string[], names: string[]): Promise<void> {
  const input = Buffer.from(names.map((name) => `${name}\0`).join(""), "latin1");
  // Otherwise glibc hands zlib's memory back after each file, which takes longer than the file does.
  const env = { ...place.env, MALLOC_TRIM_THRESHOLD_: `${2 ** 23}` };
  const quick = { ...place, env, config: [...(place.config ?? []), ...quickWrites] };
  try {
    const { stderr } = await runGitWithWarnings(
      quick,
      ["update-index", ...flags, "-z", "--stdin"],
      input,
    );
    const refused = /^Ignoring path (.*)/m.exec(stderr)?.[1];
    if (refused)
      throw new CaptureError(`cannot read ${refused}: git refuses its name`, "git", refused);
  } catch (error) {
    const causes = error instanceof GitError ? error.stderr.split("\n").map(asUnreadable) : [];
    throw causes.find(Boolean) ?? error;
  }
}

function refuseIfHuge(folder: string, name: string): void {
  if ((statOf(folder, name)?.size ?? 0) <= maxBytes) return;
  const path = fromBytes(name);
  throw new CaptureError(`cannot read ${path}: it is ${overMaxBytes}`, "too-large", path);
}

// Git exits with 0 after most of these. An absolute path is a file of the user's settings.
const unreadable = [
  /^warning: could not open directory '(.*?)\/?': ([^:]+)$/,
  /^warning: unable to access '(?!\/|\w:|(?:\.\.\/)*\.git\/)(.*)': ([^:]+)$/,
  /^error: (?:open|lstat|readlink)\("(.*)"\): ([^:]+)$/,
  /^(?!warning: |error: |fatal: |hint: )(.*): (Permission denied|Input\/output error|File name too long)$/,
];

function asUnreadable(line: string): CaptureError | undefined {
  const [, path, cause] = unreadable.map((form) => form.exec(line)).find(Boolean) ?? [];
  if (!cause) return undefined;
  return new CaptureError(`cannot read ${path}: ${cause.toLowerCase()}`, "unreadable", path);
}

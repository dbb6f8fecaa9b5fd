import { type Side, submoduleMode, summarize } from "@plandiff/core";
import type { Repository } from "@plandiff/repo";
import {
  fromByteString,
  type GitOptions,
  openBlobs,
  openInScratch,
  RepoError,
  runGit,
} from "@plandiff/repo";
import type { CaptureContext, Change } from "../change.ts";
import { TooLargeToPreview } from "../change.ts";
import { pathsBelow } from "../paths.ts";

/** A patch, and the contents that it was made from. */
export type GitDiff = Pick<Change, "patch" | "read" | "close">;

const matching = ["-r", "-z", "--find-renames", "-l1000", "--ignore-submodules=none"];
const format = ["--raw", "--patch", "--full-index"];

/** Compares `base` with `head`, or with the index if there is none. `omit` is left out. */
interface Range extends Pick<CaptureContext, "previewBytes"> {
  base: string;
  head?: string;
  omit: readonly string[];
}

/** Compares two commits, given by their ids. Missing objects are never fetched. */
export function diffCommits(
  repository: Repository,
  commits: { base: string; head: string },
  { omit, previewBytes }: CaptureContext,
): Promise<GitDiff> {
  const paths = repository.root ? pathsBelow(repository.root, omit) : [];
  const range = { ...commits, omit: paths, previewBytes };
  return openInScratch(repository, ({ isolated }) => readDiff(isolated, range));
}

/** Reads a diff. `git` must be isolated, so that no setting or attribute can change the result. */
export async function readDiff(git: GitOptions, range: Range): Promise<GitDiff> {
  const output = await (range.previewBytes === undefined
    ? runGit(git, diffArguments(range, [...format, "--binary"]))
    : readPreview(git, range));
  const { ids, patch } = splitOutput(output);
  const blobs = openBlobs(git);
  return {
    patch,
    async read(path, side) {
      const id = ids[side].get(path);
      return id === undefined ? undefined : blobs.read(id, path);
    },
    close: blobs.close,
  };
}

function diffArguments({ base, head, omit }: Range, flags: string[]): string[] {
  return [
    ...(head ? ["diff-tree"] : ["diff-index", "--cached"]),
    ...[...matching, ...flags, base, ...(head ? [head] : [])],
    ...["--", ...omit.map((path) => `:(exclude,literal)${path}`)],
  ];
}

async function readPreview(git: GitOptions, range: Range): Promise<Buffer> {
  try {
    return await runGit({ ...git, maxBytes: range.previewBytes }, diffArguments(range, format));
  } catch (error) {
    if (!(error instanceof RepoError && error.code === "too-large")) throw error;
  }
  // The diff is reported as too large even if there is no time left to count its lines.
  const counts = await runGit(git, diffArguments(range, ["--numstat"])).catch(() => undefined);
  if (!counts) throw new TooLargeToPreview();
  // A renamed file has its two names in records of their own, and a binary one has no counts.
  const files = counts.toString("latin1").matchAll(/([\d-]+)\t([\d-]+)\t(?:\0[^\0]*\0)?[^\0]*\0/g);
  const count = (text?: string): number => Number(text) || 0;
  throw new TooLargeToPreview(
    summarize([...files].map((file) => ({ added: count(file[1]), removed: count(file[2]) }))),
  );
}

/** Each file has `:mode mode id id status` and one or two names. A NUL and the patch follow. */
function splitOutput(output: Buffer): { ids: Record<Side, Map<string, string>>; patch: Buffer } {
  const ids = { old: new Map<string, string>(), new: new Map<string, string>() };
  let at = 0;
  const field = (): string => {
    const start = at;
    at = output.indexOf(0, start) + 1;
    return output.toString("latin1", start, at - 1);
  };
  const hasContent = (mode?: string): boolean => mode !== "000000" && mode !== submoduleMode;
  while (output.toString("latin1", at, at + 1) === ":") {
    const [oldMode, newMode, oldId = "", newId = "", status = ""] = field().slice(1).split(" ");
    const oldPath = fromByteString(field());
    const newPath = status.startsWith("R") ? fromByteString(field()) : oldPath;
    if (hasContent(oldMode)) ids.old.set(oldPath, oldId);
    if (hasContent(newMode)) ids.new.set(newPath, newId);
  }
  return { ids, patch: output.subarray(at + 1) };
}

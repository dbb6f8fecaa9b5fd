import { type Side, summarize } from "@plandiff/core";
import { CaptureError, TooLargeToPreview } from "../capture-error.ts";
import type { Change, Context } from "../change.ts";
import { fromBytes } from "../from-bytes.ts";
import { type Blobs, openBlobs } from "./blobs.ts";
import { type GitPlace, runGit } from "./run-git.ts";
import { submoduleMode } from "./version.ts";

/** A patch, and the contents that it was made from. */
export type GitDiff = Pick<Change, "patch" | "read" | "close">;

const matching = ["-r", "-z", "--find-renames", "-l1000", "--ignore-submodules=none"];
const format = ["--raw", "--patch", "--full-index"];

/** What to compare: `base` with `head`, or else with the index, less the paths in `omit`. */
interface Range extends Pick<Context, "previewBytes"> {
  base: string;
  head?: string;
  omit: readonly string[];
}

/** `place` is an isolated one, so the content alone decides what is binary and what heads a hunk. */
export async function readDiff(place: GitPlace, range: Range): Promise<GitDiff> {
  const output = await (range.previewBytes === undefined
    ? runGit(place, diffArguments(range, [...format, "--binary"]))
    : readPreview(place, range));
  const { ids, patch } = splitOutput(output);
  let blobs: Blobs | undefined;
  return {
    patch,
    async read(path, side) {
      const id = ids[side].get(path);
      if (id === undefined) return undefined;
      blobs ??= openBlobs(place);
      return blobs.read(id, path);
    },
    close: async () => blobs?.close(),
  };
}

function diffArguments({ base, head, omit }: Range, flags: string[]): string[] {
  return [
    ...(head ? ["diff-tree"] : ["diff-index", "--cached"]),
    ...[...matching, ...flags, base, ...(head ? [head] : [])],
    ...["--", ...omit.map((path) => `:(exclude,literal)${path}`)],
  ];
}

async function readPreview(place: GitPlace, range: Range): Promise<Buffer> {
  try {
    return await runGit({ ...place, maxBytes: range.previewBytes }, diffArguments(range, format));
  } catch (error) {
    if (!(error instanceof CaptureError && error.code === "too-large")) throw error;
  }
  // The size is the news, even if there is no time left to count the lines.
  const counts = await runGit(place, diffArguments(range, ["--numstat"])).catch(() => undefined);
  if (!counts) throw new TooLargeToPreview();
  // A renamed file has its two names in records of their own, and a binary one has no counts.
  const files = counts.toString("latin1").matchAll(/([\d-]+)\t([\d-]+)\t(?:\0[^\0]*\0)?[^\0]*\0/g);
  const count = (text?: string): number => Number(text) || 0;
  throw new TooLargeToPreview(
    summarize([...files].map((file) => ({ added: count(file[1]), removed: count(file[2]) }))),
  );
}

/** The output is a `:mode mode id id status` and one or two names per file, a NUL, and the patch. */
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
    const oldPath = fromBytes(field());
    const newPath = status.startsWith("R") ? fromBytes(field()) : oldPath;
    if (hasContent(oldMode)) ids.old.set(oldPath, oldId);
    if (hasContent(newMode)) ids.new.set(newPath, newId);
  }
  return { ids, patch: output.subarray(at + 1) };
}

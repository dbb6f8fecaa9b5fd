import type { Side } from "@plandiff/diff";
import type { Change } from "../change.ts";
import { fromBytes } from "../from-bytes.ts";
import { type Blobs, openBlobs } from "./blobs.ts";
import { type GitPlace, runGit } from "./run-git.ts";
import { submoduleMode } from "./version.ts";

/** A patch, and the contents that it was made from. */
export type GitDiff = Pick<Change, "patch" | "read" | "close">;

const format = [
  ...["-r", "-z", "--raw", "--patch", "--binary", "--full-index"],
  ...["--find-renames", "-l1000", "--ignore-submodules=none"],
];

/**
 * Compares `base` with `head`, or else with the index, less the paths in `omit`. `place` is an
 * isolated one, so the content alone decides what is binary and what heads a hunk.
 */
export async function readDiff(
  place: GitPlace,
  { base, head, omit }: { base: string; head?: string; omit: readonly string[] },
): Promise<GitDiff> {
  const output = await runGit(place, [
    ...(head ? ["diff-tree", ...format, base, head] : ["diff-index", "--cached", ...format, base]),
    "--",
    ...omit.map((path) => `:(exclude,literal)${path}`),
  ]);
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

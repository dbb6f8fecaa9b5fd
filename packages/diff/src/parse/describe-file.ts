import type { FileDiff } from "@plandiff/core";
import { withoutPrefixes } from "./header-paths.ts";
import type { Preamble } from "./preamble.ts";

/** The file that a preamble describes, with no hunks yet. */
export function describeFile(preamble: Preamble): FileDiff {
  const { sidePaths, gitPaths } = preamble;
  const bothNamed = sidePaths?.[0] !== undefined && sidePaths[1] !== undefined;
  // A prefix shows only in the difference between two paths, and `diff --git` always has two.
  const [old, next] = withoutPrefixes(
    (bothNamed ? sidePaths : gitPaths) ?? sidePaths ?? [undefined, undefined],
  );

  let status = preamble.status ?? "modified";
  if (sidePaths && !bothNamed) status = sidePaths[0] === undefined ? "added" : "deleted";

  const diff: FileDiff = {
    status,
    binary: preamble.binary ?? false,
    added: 0,
    removed: 0,
    hunks: [],
  };
  const oldPath = status === "added" ? undefined : (preamble.from ?? old);
  const newPath = status === "deleted" ? undefined : (preamble.to ?? next);
  if (oldPath) diff.oldPath = oldPath;
  if (newPath) diff.newPath = newPath;
  if (preamble.oldMode && status !== "added") diff.oldMode = preamble.oldMode;
  if (preamble.newMode && status !== "deleted") diff.newMode = preamble.newMode;
  if (preamble.binaryPatch) diff.binaryPatch = preamble.binaryPatch;
  if (preamble.encoding) diff.encoding = preamble.encoding;
  return diff;
}

import type { Edit, SnapshotFile } from "@plandiff/core";
import { type Plan, writeDiffs } from "@plandiff/plan";
import { type FileVersion, isSameFile } from "@plandiff/verify";
import { formatTransition } from "../block/rewrite-diff.ts";
import type { ActualFiles, PlannedFile } from "./actual-files.ts";

/** The parts of a change that the plan's own diffs, which lead to `ends`, do not show. */
export function filesLeftOver(
  files: readonly SnapshotFile[],
  actual: ActualFiles,
  ends: ReadonlyMap<PlannedFile, FileVersion>,
): SnapshotFile[] {
  const shown = new Map<string, FileVersion>();
  for (const { start } of ends.keys()) if (start.file) shown.set(start.path, { path: start.path });
  for (const end of ends.values()) if (end.file) shown.set(end.path, end);

  return files.flatMap((file) => {
    const { path, oldPath = path, status } = file;
    const own = [...new Set(status === "copied" ? [path] : [oldPath, path])];
    if (!own.some((each) => shown.has(each) && actual.paths.has(each))) return file;
    // Of what git takes for a rename, the plan may show only one end.
    return own.flatMap((each) => {
      const change = actual.paths.get(each);
      const old = shown.get(each) ?? change?.old;
      if (!change || !old || isSameFile(old.file, change.new.file)) return [];
      const patch = formatTransition({ old, new: change.new });
      return { ...file, path: each, oldPath: undefined, encoding: undefined, patch };
    });
  });
}

/** The edit that adds diffs of some files at the end of a plan, with the plan's line endings. */
export function appendFiles({ source, format }: Plan, files: readonly SnapshotFile[]): Edit[] {
  if (files.length === 0) return [];
  const ending = /\r?\n/.exec(source)?.[0] ?? "\n";
  const breaks = /(?:\r?\n){0,2}$/.exec(source.slice(-4))?.[0].replaceAll("\r", "").length ?? 0;
  const text = `${"\n".repeat(source === "" ? 0 : 2 - breaks)}${writeDiffs(files, format)}\n`;
  const end = source.length;
  return [{ start: end, end, text: ending === "\n" ? text : text.replace(/\r?\n/g, ending) }];
}

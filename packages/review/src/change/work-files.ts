import { posix } from "node:path";
import type { Work, WorkPart } from "@plandiff/api";
import type { Snapshot, SnapshotFile } from "@plandiff/core";
import { filePaths, formatDiff } from "@plandiff/diff";
import { hashOf } from "../hash.ts";
import { type ListedFile, listFile } from "./views.ts";

/** Each part of the work as a file of the page, by its id. A path may have several. */
export function listParts(
  { parts, prefix }: Work,
  { files }: Snapshot,
  passageOf: (path: string) => number | undefined,
): Map<string, ListedFile> {
  const captured = new Map(files.map((file) => [file.path, file]));
  const wholes = new Map(
    parts.flatMap((part) => (part.isWhole ? [[posix.join(prefix, part.path), part]] : [])),
  );
  // The comparison goes by path. A move is shown as one if both its ends are under one heading.
  const isMove = ({ status, path, oldPath = path }: SnapshotFile): boolean =>
    status === "renamed" &&
    wholes.has(path) &&
    wholes.get(path)?.group === wholes.get(oldPath)?.group;
  const moved = new Set(files.filter(isMove).map(({ oldPath }) => wholes.get(oldPath ?? "")));

  const listed = new Map<string, ListedFile>();
  for (const part of parts.filter((each) => !moved.has(each))) {
    const { group, path, entry } = part;
    const real = captured.get(posix.join(prefix, path));
    const isCaptured = part.isWhole && real && (!real.oldPath || isMove(real));
    let id = hashOf(group, path).slice(0, 16);
    while (listed.has(id)) id = hashOf(id).slice(0, 16);
    const file = listFile(isCaptured ? { ...real, path } : fileOf(part), id, undefined, id);
    Object.assign(file.entry, {
      group,
      note: group === "listed" ? entry?.note : undefined,
      remark: remarkOn(part),
      passage: group === "planned" ? undefined : passageOf(path),
    });
    const endsAsItIs = isCaptured || (group !== "undone" && group !== "planned");
    listed.set(id, {
      ...file,
      diff: isCaptured ? undefined : part.diff,
      surroundedBy: endsAsItIs ? real : undefined,
    });
  }
  return listed;
}

function remarkOn({ group, caveat, isWhole }: WorkPart): string | undefined {
  if (caveat === "misfit")
    return "This diff does not fit the base, so the work could not be compared with it.";
  if (caveat === "departed")
    return "This is what the plan gives. The file as it is differs from it, as shown above.";
  if (group === "differs" && isWhole)
    return "None of the plan's diffs is in this file, so this is its whole change.";
  return group === "listed" && !isWhole
    ? "This is what changed beyond the plan's diffs."
    : undefined;
}

function fileOf({ path, diff }: WorkPart): SnapshotFile {
  const { status, added, removed, binary, oldMode, newMode } = diff;
  const paths = filePaths(diff, path);
  const oldPath = paths.oldPath === path ? undefined : paths.oldPath;
  const patch = formatDiff(diff, paths);
  return { path, oldPath, status, added, removed, binary, oldMode, newMode, patch, snippet: "" };
}

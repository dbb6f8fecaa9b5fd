import type { FileDiff, FileStatus } from "@plandiff/core";
import { diffTexts } from "./diff-texts.ts";

/** A file's content and mode, or nothing where it does not exist. */
type Version = { text: string; mode?: string } | undefined;

/** The diff between two versions of a text file. A mode that is not known counts as unchanged. */
export function compareFiles(old: Version, next: Version, status?: FileStatus): FileDiff {
  const hunks = diffTexts(old?.text ?? "", next?.text ?? "");
  const lines = hunks.flatMap((hunk) => hunk.lines);
  return {
    status: status ?? (old ? (next ? "modified" : "deleted") : "added"),
    oldMode: old && (old.mode ?? next?.mode),
    newMode: next && (next.mode ?? old?.mode),
    binary: false,
    added: lines.filter(({ kind }) => kind === "add").length,
    removed: lines.filter(({ kind }) => kind === "remove").length,
    hunks,
  };
}

import type { DiffLine, FileDiff, Hunk } from "@plandiff/core";
import { quotePath } from "./git-path.ts";
import { formatHunkHeader } from "./hunk-header.ts";

const markers = { add: "+", remove: "-", context: " " } as const;

/** A file's path before and after a change. They differ only for a rename or a copy. */
export interface FilePaths {
  oldPath: string;
  newPath: string;
}

/** The paths of a diff that an author has labelled `file`. The label wins over the preamble. */
export function filePaths(diff: FileDiff, file: string): FilePaths {
  const { oldPath, newPath } = diff;
  if ((diff.status !== "renamed" && diff.status !== "copied") || !oldPath || !newPath) {
    return { oldPath: file, newPath: file };
  }
  // The diff may have been made in a subfolder, and the label may name either end of the move.
  const named = [newPath, oldPath].find((path) => `/${file}`.endsWith(`/${path}`));
  if (named === undefined) return { oldPath, newPath: file };
  const folder = file.slice(0, file.length - named.length);
  return { oldPath: folder + oldPath, newPath: folder + newPath };
}

/**
 * The lines before the first hunk, as git writes them. For a binary file, that is the whole patch.
 * `index` is the text of an `index` line, for a caller that knows the blob ids.
 */
export function formatFileHeader(
  diff: FileDiff,
  { oldPath, newPath }: FilePaths,
  index?: string,
): string {
  const { status, oldMode, newMode } = diff;
  const a = quotePath(`a/${oldPath}`);
  const b = quotePath(`b/${newPath}`);
  let text = `diff --git ${a} ${b}\n`;

  if (status === "added") text += `new file mode ${newMode ?? "100644"}\n`;
  else if (status === "deleted") text += `deleted file mode ${oldMode ?? "100644"}\n`;
  else if (oldMode && newMode && oldMode !== newMode)
    text += `old mode ${oldMode}\nnew mode ${newMode}\n`;
  if (status === "renamed" || status === "copied") {
    const verb = status === "renamed" ? "rename" : "copy";
    text += `${verb} from ${quotePath(oldPath)}\n${verb} to ${quotePath(newPath)}\n`;
  }
  if (index) text += `index ${index}\n`;

  const before = status === "added" ? "/dev/null" : a;
  const after = status === "deleted" ? "/dev/null" : b;
  if (diff.binary)
    return text + (diff.binaryPatch ?? `Binary files ${before} and ${after} differ\n`);
  if (diff.hunks.length === 0) return text;
  const ended = (name: string): string => (name.includes(" ") ? `${name}\t\n` : `${name}\n`);
  return `${text}--- ${ended(before)}+++ ${ended(after)}`;
}

/** Hunks as text, each with its header if it has one. */
export function formatHunks(hunks: readonly Hunk[]): string {
  return hunks.map(formatHunk).join("");
}

/** The lines of some hunks, each with its marker. */
export function markedLines(hunks: readonly Hunk[]): string[] {
  return hunks.flatMap(({ lines }) => lines.map(({ kind, text }) => markers[kind] + text));
}

function formatHunk({ header, lines }: Hunk): string {
  return (header ? `${formatHunkHeader(header)}\n` : "") + lines.map(formatLine).join("");
}

function formatLine({ kind, text, cr, noNewline }: DiffLine): string {
  return `${markers[kind]}${text}${cr ? "\r" : ""}\n${noNewline ? "\\ No newline at end of file\n" : ""}`;
}

/** One file's diff as a git patch. */
export function formatDiff(diff: FileDiff, paths: FilePaths): string {
  return formatFileHeader(diff, paths) + formatHunks(diff.hunks);
}

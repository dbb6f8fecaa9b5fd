import { createHash } from "node:crypto";
import { addSections, compareFiles, formatFileHeader, formatHunks } from "@plandiff/diff";
import type { ReportPath } from "../diagnostics.ts";
import { binaryPatch } from "./binary-patch.ts";
import type { Blob, FileChange } from "./walk.ts";

/** Comparing lines blocks the event loop, and takes many times a file's size in memory. */
const maxTextBytes = 16 * 2 ** 20;
const nothing = Buffer.alloc(0);

/** The id that git gives some content, or zeros where there is no file. */
export function blobId(blob: Blob | undefined): string {
  if (!blob) return "0".repeat(40);
  return createHash("sha1")
    .update(`blob ${blob.content.length}\0`)
    .update(blob.content)
    .digest("hex");
}

/** The path that a change is listed under. */
export function pathOf({ old, next }: FileChange): string {
  return ((next ?? old) as Blob).path;
}

/** One file's part of the patch, in pieces. */
export async function filePatch(
  change: FileChange,
  report: ReportPath,
  signal?: AbortSignal,
): Promise<Buffer[]> {
  const { old, next } = change;
  if (old && next && (old.mode === "120000") !== (next.mode === "120000")) {
    return (await filePatch({ old }, report, signal)).concat(
      await filePatch({ next }, report, signal),
    );
  }
  const newPath = pathOf(change);
  const paths = { oldPath: old?.path ?? newPath, newPath };
  const isRename = paths.oldPath !== newPath;
  const [before, after] = [old?.content ?? nothing, next?.content ?? nothing];
  const isSame = before.equals(after);

  let binary = !isSame && (before.includes(0) || after.includes(0));
  if (!isSame && !binary && Math.max(before.length, after.length) > maxTextBytes) {
    binary = true;
    report(
      "large-text",
      newPath,
      `is larger than ${maxTextBytes / 2 ** 20} MiB, so its patch is binary`,
    );
  }
  const [from, to] = [old, next].map(
    (blob) =>
      blob && { mode: blob.mode, text: binary || isSame ? "" : blob.content.toString("latin1") },
  );
  const diff = compareFiles(from, to, isRename ? "renamed" : undefined);
  addSections(diff.hunks, from?.text ?? "");

  // `git apply` needs full ids for a binary file. A rename has an `index` line only to give its
  // mode.
  const ids = [old, next].map((blob) => blobId(blob).slice(0, binary ? 40 : 7)).join("..");
  const index = old?.mode === next?.mode ? `${ids} ${old?.mode}` : ids;
  const isModeOnly = old && next && isSame && !isRename;
  const header = formatFileHeader(diff, paths, isModeOnly ? undefined : index);
  const text = Buffer.from(header + formatHunks(diff.hunks), "latin1");
  return binary ? [text, ...(await binaryPatch(before, after, signal))] : [text];
}

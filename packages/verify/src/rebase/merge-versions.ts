import { type MergeConflict, mergeFile } from "@plandiff/capture";
import { quote } from "@plandiff/core";
import { bytesOf, toTextFile } from "../code/text-file.ts";
import { linkMode } from "../code/tree.ts";
import { type FileVersion, isSameVersion } from "../rewrite/file-history.ts";

/** Why a file does not merge. In `lines`, ours is the code and theirs is the plan. */
export interface FileConflict {
  /** What the code has done to the file, as the end of "a file that …". */
  reason: string;
  lines?: MergeConflict;
}

/** Merges what the code and a plan have done to a file. In a conflict, the code's side is taken. */
export async function mergeVersions(
  base: FileVersion,
  code: FileVersion,
  planned: FileVersion,
): Promise<{ merged: FileVersion; conflicts: FileConflict[] }> {
  if (isSameVersion(base, code)) return { merged: planned, conflicts: [] };
  if (isSameVersion(base, planned) || isSameVersion(code, planned)) {
    return { merged: code, conflicts: [] };
  }
  const refuse = (reason: string) => ({ merged: code, conflicts: [{ reason }] });
  if (!code.file) return refuse("has been deleted");
  const [isMoved, movesIt] = [code.path !== base.path, planned.path !== base.path];
  if (isMoved && (!planned.file || (movesIt && code.path !== planned.path))) {
    return refuse(`has been renamed to ${quote(code.path)}`);
  }
  if (!planned.file) return refuse("has been changed, while the plan deletes it");
  if ([code, planned].some(({ file }) => file?.mode === linkMode)) {
    return refuse("has been changed, and is a symbolic link");
  }

  const { bytes, conflicts } = await mergeFile({
    ours: bytesOf(code.file),
    base: base.file ? bytesOf(base.file) : Buffer.alloc(0),
    theirs: bytesOf(planned.file),
  });
  const mode = planned.file.mode === base.file?.mode ? code.file.mode : planned.file.mode;
  const reason = base.file
    ? "has been changed at the same lines"
    : "has been added with other lines";
  return {
    merged: { path: movesIt ? planned.path : code.path, file: toTextFile(bytes, mode) },
    conflicts: conflicts.map((lines) => ({ reason, lines })),
  };
}

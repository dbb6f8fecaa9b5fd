import type { Side } from "@plandiff/core";
import { bytesOf, type TextFile } from "./text-file.ts";

/** A path and what it holds at one point of a plan. There is no file before it is added. */
export interface FileVersion {
  path: string;
  file?: TextFile;
}

/** A file just before a change, and just after it. */
export type Transition = Record<Side, FileVersion>;

/** All that a diff can change about a file, apart from its lines. */
export interface Traits extends Pick<TextFile, "mode" | "hasBom" | "openEnd"> {
  path: string;
  exists: boolean;
}

/** A version's traits. */
export function traitsOf({ path, file }: FileVersion): Traits {
  const { mode, hasBom = false, openEnd } = file ?? {};
  return { path, exists: file !== undefined, mode, hasBom, openEnd };
}

/** Whether two files have the same content, and the same mode where both are known. */
export function isSameFile(a: TextFile | undefined, b: TextFile | undefined): boolean {
  if (!a || !b) return a === b;
  if ((a.mode ?? b.mode) !== (b.mode ?? a.mode) || a.lines.length !== b.lines.length) return false;
  // Versions of one file share their lines, so most need not be turned into bytes.
  const isAlike =
    a.encoding === b.encoding &&
    a.hasBom === b.hasBom &&
    !!a.openEnd === !!b.openEnd &&
    a.openEnd?.cr === b.openEnd?.cr &&
    a.lines.every(({ text, cr }, at) => text === b.lines[at]?.text && cr === b.lines[at].cr);
  return isAlike || bytesOf(a).equals(bytesOf(b));
}

/** Whether two versions are the same file at the same path, or both no file. */
export function isSameVersion(a: FileVersion, b: FileVersion): boolean {
  return isSameFile(a.file, b.file) && (!a.file || a.path === b.path);
}

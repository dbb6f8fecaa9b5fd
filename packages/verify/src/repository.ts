import { isUtf8 } from "node:buffer";
import type { Entry, ReadEntry, TextLine } from "@plandiff/core";
import { joinLines, splitLines } from "@plandiff/diff";

export type { Entry, ReadEntry };

/** A text file at one point in a plan. */
export interface TextFile {
  lines: readonly TextLine[];
  /** Latin-1 keeps every byte of a file that is not UTF-8. */
  encoding: "utf8" | "latin1";
  mode?: string;
  /** The path that it has in the repository, which a rename leaves behind. */
  origin?: string;
}

/** The files that a plan names, by path. One that does not exist has no entry. */
export type Tree = ReadonlyMap<string, TextFile>;

/** The mode of a symbolic link. */
export const linkMode = "120000";

/** The mode of a submodule. */
export const submoduleMode = "160000";

/** Reads a file's bytes as text, unless git would call it binary. */
export function toTextFile(bytes: Buffer, mode: string | undefined): TextFile | undefined {
  if (bytes.subarray(0, 8000).includes(0)) return undefined;
  const encoding = isUtf8(bytes) ? "utf8" : "latin1";
  return { lines: splitLines(bytes.toString(encoding)), encoding, mode };
}

/** A text file's bytes. */
export function bytesOf({ lines, encoding }: TextFile): Buffer {
  return Buffer.from(joinLines(lines), encoding);
}

/** Asks `read` about each path once, and never about one that is not inside a folder. */
export function guardReader(read: ReadEntry): ReadEntry {
  const entries = new Map<string, Promise<Entry>>();
  const look = async (path: string): Promise<Entry> => {
    const slash = path.lastIndexOf("/");
    const inFolder = slash < 0 || (await guarded(path.slice(0, slash))).type === "folder";
    return inFolder ? read(path) : { type: "missing" };
  };
  const guarded: ReadEntry = (path) => {
    const entry = entries.get(path) ?? look(path);
    entries.set(path, entry);
    return entry;
  };
  return guarded;
}

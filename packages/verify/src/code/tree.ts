import type { Entry, ReadEntry } from "@plandiff/core";
import { bytesOf, type TextFile, toTextFile } from "./text-file.ts";

/** The mode of a symbolic link. */
export const linkMode = "120000";

/** The mode of a submodule. */
export const submoduleMode = "160000";

const textFiles = new WeakMap<Entry, TextFile | undefined>();

/** The text of a file or a link. One entry always gives the same lines, which must not be changed. */
export function textFileOf(entry: Entry): TextFile | undefined {
  if ("bytes" in entry && !textFiles.has(entry)) {
    textFiles.set(entry, toTextFile(entry.bytes, entry.type === "link" ? linkMode : entry.mode));
  }
  return textFiles.get(entry);
}

/** The entry of a text file. */
export function entryOf(file: TextFile): Entry {
  const type = file.mode === linkMode ? "link" : "file";
  const entry: Entry = { type, bytes: bytesOf(file), mode: file.mode };
  textFiles.set(entry, file);
  return entry;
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

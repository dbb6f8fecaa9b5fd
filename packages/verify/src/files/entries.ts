import { type Entry, type FileDiff, linkMode, submoduleMode, type Tree } from "@plandiff/core";
import { compareFiles, joinLines } from "@plandiff/diff";
import { bytesOf, exactLines, type Files, type TextFile, toTextFile } from "./text-file.ts";

const textFiles = new WeakMap<Entry, TextFile | undefined>();

/** The text of a file or a link. One entry always gives the same lines, which must not be changed. */
export function textFileOf(entry: Entry): TextFile | undefined {
  if ("bytes" in entry && !textFiles.has(entry)) {
    textFiles.set(entry, toTextFile(entry.bytes, entry.type === "link" ? linkMode : entry.mode));
  }
  return textFiles.get(entry);
}

/** The entry of a text file, or of none. */
export function entryOf(file: TextFile | undefined): Entry {
  if (!file) return { type: "missing" };
  const type = file.mode === linkMode ? "link" : "file";
  const entry: Entry = { type, bytes: bytesOf(file), mode: file.mode };
  textFiles.set(entry, file);
  return entry;
}

/** A tree with the files of `after` in place of those of `before`. One that it lacks is deleted. */
export function withFiles(tree: Tree, before: Files, after: Files): Tree {
  const paths = [...new Set([...before.keys(), ...after.keys()])];
  const changed = paths.filter((path) => before.get(path) !== after.get(path));
  return tree.with(changed.map((path) => [path, entryOf(after.get(path))]));
}

/** The difference between two entries at one path, if there is any. Two submodules always differ. */
export function compareEntries(planned: Entry, current: Entry): FileDiff | undefined {
  const [old, next] = [planned, current].map((entry) =>
    "bytes" in entry
      ? { bytes: entry.bytes, mode: entry.type === "link" ? linkMode : entry.mode }
      : undefined,
  );
  if (planned.type === "submodule" || current.type === "submodule") {
    const diff = compareFiles(undefined, undefined, "modified");
    return { ...diff, oldMode: submoduleMode, newMode: submoduleMode };
  }
  // A plan that creates a file and names no mode means an ordinary one.
  if (old && next?.mode) old.mode ??= "100644";
  if (!old && !next) return undefined;
  if (old && next?.bytes.equals(old.bytes) && (next.mode ?? old.mode) === old.mode)
    return undefined;

  const texts = [old, next].map((file) => file && toTextFile(file.bytes, file.mode));
  const binary = [old, next].some((file, side) => file && !texts[side]);
  const [from, to] = [old, next].map((file, side) => {
    const text = texts[side];
    return file && { text: text && !binary ? joinLines(exactLines(text)) : "", mode: file.mode };
  });
  const isLatin1 = texts.some((text) => text?.encoding === "latin1");
  return { ...compareFiles(from, to), binary, ...(isLatin1 && { encoding: "latin1" }) };
}

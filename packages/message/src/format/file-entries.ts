import { matchesPatterns, mayHoldSecrets, revealHidden, type SnapshotFile } from "@plandiff/core";
import { breakFences } from "./chat-text.ts";

/** A file as a message shows it. Each part is whole lines, safe inside a code block. */
export interface FileEntry {
  header: string;
  /** Empty for a file whose content is not shown. */
  hunks: string[];
  text: string;
}

const verbs: Record<SnapshotFile["status"], string> = {
  added: "added",
  deleted: "deleted",
  modified: "changed",
  renamed: "renamed",
  copied: "copied",
  "type-changed": "changed",
};

/** Each file's patch. A secret, binary or excluded file gets a single line in place of its patch. */
export function shownPatches(
  files: readonly SnapshotFile[],
  exclude: readonly string[] = [],
): string[] {
  const isExcluded = matchesPatterns(exclude);
  return files.map((file) => {
    const { path, oldPath = path, status } = file;
    const named = `${path.replaceAll("\n", "<U+000A>")} ${verbs[status]}`;
    if (isExcluded(path) || isExcluded(oldPath)) return `${named} (excluded)\n`;
    if (mayHoldSecrets(file)) return `${named} (may hold secrets, not shown)\n`;
    return file.binary ? `Binary file ${named}\n` : file.patch;
  });
}

/** Formats each file for a message. */
export function fileEntries(
  files: readonly SnapshotFile[],
  exclude: readonly string[],
): FileEntry[] {
  // Drop the header lines that repeat the path, since a phone has little room.
  const repeated = /^(?:index .*\n)?--- .*\n\+\+\+ .*\n(?=@@ )|(?<=\n)index .*\n/m;
  return shownPatches(files, exclude).map((patch) => entry(patch.replace(repeated, "")));
}

function entry(diff: string): FileEntry {
  const text = breakFences(
    revealHidden(diff.replaceAll("\r\n", "\n").replace(/\p{Cs}/gu, "\ufffd")),
  );
  const [header = "", ...hunks] = text.split(/(?<=\n)(?=@@ )/);
  return { header, hunks, text };
}

import { matchesPatterns, revealHidden, type SnapshotFile } from "@plandiff/diff";
import { breakFences } from "./chat-text.ts";
import { holdsSecrets } from "./secrets.ts";

/** A file as a message shows it. Each part is whole lines, safe inside a code block. */
export interface FileEntry {
  header: string;
  /** None for a file that is only named. */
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

/** Each file's entry. Secrets, and what `exclude` matches, are named without their content. */
export function fileEntries(
  files: readonly SnapshotFile[],
  exclude: readonly string[],
): FileEntry[] {
  const isExcluded = matchesPatterns(exclude);
  return files.map((file) => {
    const { path, oldPath = path, status } = file;
    const named = `${path.replaceAll("\n", "<U+000A>")} ${verbs[status]}`;
    if (isExcluded(path) || isExcluded(oldPath)) return entry(`${named} (excluded)\n`);
    if (holdsSecrets(file)) return entry(`${named} (may hold secrets, not shown)\n`);
    if (file.binary) return entry(`Binary file ${named}\n`);
    // The first line has the path already, and a phone has little room.
    const short = file.patch.replace(/^(?:index .*\n)?--- .*\n\+\+\+ .*\n(?=@@ )|^index .*\n/m, "");
    return entry(short);
  });
}

function entry(diff: string): FileEntry {
  const text = breakFences(
    revealHidden(diff.replaceAll("\r\n", "\n").replace(/\p{Cs}/gu, "\ufffd")),
  );
  const [header = "", ...hunks] = text.split(/(?<=\n)(?=@@ )/);
  return { header, hunks, text };
}

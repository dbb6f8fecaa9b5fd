import {
  type FileDiff,
  formatFileHeader,
  parseDiff,
  type Snapshot,
  type SnapshotFile,
  titleOf,
} from "@plandiff/diff";
import { attributeValue, fenced, paragraphs } from "./escape.ts";

/** A larger binary file is only named, since nobody can review its payload. */
const maxBinaryPatch = 64 * 1024;

/** Writes a change as a plan: a title, a summary, and a `<CodeDiff>` for each file. */
export function writePlan(snapshot: Snapshot): string {
  const { summary, files } = snapshot;
  const parts = [
    `---\ntitle: ${JSON.stringify(titleOf(snapshot))}\n---`,
    ...paragraphs(files.length > 0 ? `${summary.text}.` : "Nothing has changed."),
    ...files.flatMap((file) => diffsOf(file).map((diff) => codeDiff(file, diff))),
  ];
  return `${parts.join("\n\n")}\n`;
}

/** A change of type is two diffs, and a `<CodeDiff>` holds one. */
function diffsOf({ patch, path, oldPath = path, encoding, binary }: SnapshotFile): string[] {
  return patch.split(/(?<=\n)(?=diff --git )/).map((text) => {
    if (binary && text.length > maxBinaryPatch && !text.includes("\n@@")) {
      const { diff } = parseDiff(text) as { diff: FileDiff };
      return formatFileHeader({ ...diff, binaryPatch: undefined }, { oldPath, newPath: path });
    }
    // The names are UTF-8 even where the lines are not.
    const body = text.indexOf("\n@@");
    if (!encoding || body < 0) return text;
    return Buffer.from(text.slice(0, body), encoding).toString() + text.slice(body);
  });
}

function codeDiff({ path }: SnapshotFile, diff: string): string {
  const flags = diff.includes("\n@@") ? " showLineNumbers showLineCounts" : "";
  // Prettier strips the spaces at the end of a line. An empty line of context can do without.
  const guard = /(?<=[^\n])[ \t]$/m.test(diff) ? "{/* prettier-ignore */}\n" : "";
  return `<CodeDiff file=${attributeValue(path)}${flags}>\n\n${guard}${fenced("diff", diff)}\n\n</CodeDiff>`;
}

import { isUtf8 } from "node:buffer";
import {
  type ChangeNotes,
  type FileDiff,
  type FileNotes,
  type LineNote,
  type Snapshot,
  type SnapshotFile,
  secretPaths,
  titleOf,
} from "@plandiff/core";
import { formatFileHeader, notUtf8Line, parseDiff } from "@plandiff/diff";
import type { PlanFormat } from "../model.ts";
import { formatLines } from "../validate/annotations.ts";
import { headerOf, omitsBinaryPatch, splitIntoDiffs } from "./draft-warnings.ts";
import { attributeValue, fenced, paragraphs } from "./escape.ts";

/**
 * Writes a change as a plan: a title, a summary, and a diff for each file, with its notes. A file
 * that may hold secrets is only named. Its notes are left out too, since they may quote it.
 */
export function writePlan(
  snapshot: Snapshot,
  notes: ChangeNotes = { files: [] },
  format: PlanFormat = "mdx",
): string {
  const { files } = snapshot;
  const notesByPath = new Map(notes.files.map((each) => [each.path, each]));
  const secret = secretPaths(files);
  const parts = [
    `---\ntitle: ${JSON.stringify(titleOf(snapshot))}\n---`,
    ...paragraphs(notes.summary ?? ""),
    // A page works out the totals itself, so they would stand twice and go stale here.
    ...(files.length > 0 ? [] : ["Nothing has changed."]),
    ...files.flatMap((file) =>
      secret.has(file.path)
        ? paragraphs(`The diff of \`${file.path}\` is left out, because the file may hold secrets.`)
        : section(file, notesByPath.get(file.path), format),
    ),
  ];
  return `${parts.join("\n\n")}\n`;
}

/** Writes only the diffs of some files, to go into a plan. */
export function writeDiffs(files: readonly SnapshotFile[], format: PlanFormat = "mdx"): string {
  return files.flatMap((file) => section(file, undefined, format)).join("\n\n");
}

function section(
  file: SnapshotFile,
  notes: FileNotes | undefined,
  format: PlanFormat = "mdx",
): string[] {
  const blocks = diffsOf(file).map((diff, index, all) => {
    // A file whose type changed has a deletion and an addition. Each gets the notes of its own
    // side.
    const own = (notes?.annotations ?? []).filter(
      ({ side }) => all.length === 1 || side === (index ? "new" : "old"),
    );
    return (format === "markdown" ? diffFence : codeDiff)(file, diff, own);
  });
  return [...paragraphs(notes?.note ?? ""), ...blocks];
}

function diffsOf({ patch, path, oldPath = path, encoding }: SnapshotFile): string[] {
  return splitIntoDiffs(patch).map((text) => {
    if (omitsBinaryPatch(text)) {
      const { diff } = parseDiff(text) as { diff: FileDiff };
      return formatFileHeader({ ...diff, binaryPatch: undefined }, { oldPath, newPath: path });
    }
    // The names are UTF-8 even where the lines are not.
    if (!encoding) return text;
    const header = headerOf(text);
    const named = isUtf8(header) ? header.toString() + text.slice(header.length) : text;
    const lines = Buffer.from(text.slice(header.length), encoding);
    return isUtf8(lines) ? named : named.replace("\n--- ", `\n${notUtf8Line}\n--- `);
  });
}

function codeDiff({ path }: SnapshotFile, diff: string, notes: readonly LineNote[]): string {
  const guard = hasTrailingSpace(diff) ? "{/* prettier-ignore */}\n" : "";
  return [
    `<CodeDiff file=${attributeValue(path)}${flagsFor(diff)}>`,
    `${guard}${fenced("diff", diff)}`,
    ...notes.flatMap(annotation),
    "</CodeDiff>",
  ].join("\n\n");
}

function annotation({ side, start, end, text }: LineNote): string[] {
  const tag = `<Annotation lines="${formatLines(start, end)}"${side === "old" ? ' side="old"' : ""}>`;
  return [tag, ...paragraphs(text), "</Annotation>"];
}

/** Markdown has no annotations, so each note is a paragraph below the fence that names its lines. */
function diffFence({ path }: SnapshotFile, diff: string, notes: readonly LineNote[]): string {
  const guard = hasTrailingSpace(diff) ? "<!-- prettier-ignore -->\n" : "";
  const file = attributeValue(path).replaceAll("`", "&#96;");
  const prose = notes.map(({ side, start, end, text }) => {
    const label = `${side === "old" ? "Old line" : "Line"}${end > start ? "s" : ""}`;
    return `**${label} ${formatLines(start, end)}:** ${paragraphs(text).join("\n\n")}`;
  });
  return [guard + fenced(`diff file=${file}${flagsFor(diff)}`, diff), ...prose].join("\n\n");
}

function flagsFor(diff: string): string {
  return diff.includes("\n@@") ? " showLineNumbers showLineCounts" : "";
}

/** Prettier strips the spaces at the end of a line. An empty line of context can do without. */
function hasTrailingSpace(diff: string): boolean {
  return /(?<=[^\n])[ \t]$/m.test(diff);
}

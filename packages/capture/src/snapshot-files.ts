import { isUtf8 } from "node:buffer";
import { type FileDiff, type Problem, plural, type SnapshotFile } from "@plandiff/core";
import { parsePatch } from "@plandiff/diff";
import { fromByteString, RepoError } from "@plandiff/repo";

const snippetLines = 8;
const snippetWidth = 160;
const sectionStart = "\ndiff --git ";

/** Describes each file of a patch that is in git's format. */
export function describeFiles(patch: Buffer): SnapshotFile[] {
  return splitFiles(patch).map((bytes) => {
    const encoding = isUtf8(bytes) ? undefined : "latin1";
    const text = bytes.toString(encoding);
    const diffs = parse(text);
    const [first, last] = [diffs[0], diffs.at(-1)] as [FileDiff, FileDiff];
    // The names are UTF-8 even where the lines are not.
    const name = (path: string): string => (encoding ? fromByteString(path) : path);
    const path = name(last.newPath ?? first.oldPath ?? "");
    const oldPath = first.oldPath && name(first.oldPath);
    return {
      path,
      ...(oldPath && oldPath !== path && { oldPath }),
      status: diffs.length > 1 ? "type-changed" : first.status,
      ...(first.oldMode && { oldMode: first.oldMode }),
      ...(last.newMode && { newMode: last.newMode }),
      added: last.added,
      removed: first.removed,
      binary: first.binary || last.binary,
      patch: text,
      ...(encoding && { encoding }),
      snippet: snippetOf(diffs),
    };
  });
}

/** Splits at each file header. No line of a hunk or of binary data can be mistaken for one. */
function splitFiles(patch: Buffer): Buffer[] {
  const files: Buffer[] = [];
  for (let start = 0, at = 0; start < patch.length; ) {
    at = patch.indexOf(sectionStart, at) + 1 || patch.length;
    if (at < patch.length && changesType(patch, start, at)) continue;
    files.push(patch.subarray(start, at));
    start = at;
  }
  return files;
}

/** Whether two sections delete a path and then create it as another type, such as a link. */
function changesType(patch: Buffer, first: number, second: number): boolean {
  const opening = (at: number, verb: string): { header: string; type?: string } => {
    const end = patch.indexOf("\n", at);
    const [, found, type] =
      /^\n(\w+) file mode (\d\d)/.exec(patch.toString("latin1", end, end + 32)) ?? [];
    return { header: patch.toString("latin1", at, end), type: found === verb ? type : undefined };
  };
  const [old, next] = [opening(first, "deleted"), opening(second, "new")];
  return old.header === next.header && !!old.type && !!next.type && old.type !== next.type;
}

/** Formats a patch's first problem on one line. The others are often caused by it. */
export function firstProblem(problems: readonly Problem[]): string {
  const [{ place, message, hint }, ...others] = problems as [Problem, ...Problem[]];
  const more = others.length > 0 && `It has ${plural(others.length, "more problem")}.`;
  return [`${place.start.line}:${place.start.column}: ${message}.`, hint, more]
    .filter(Boolean)
    .join(" ");
}

function parse(text: string): FileDiff[] {
  const result = parsePatch(text);
  if (result.ok) return result.files;
  const header = text.slice(0, text.indexOf("\n"));
  throw new RepoError(
    `cannot read the patch under ${header}: ${firstProblem(result.problems)}`,
    "bad-patch",
  );
}

function snippetOf(diffs: readonly FileDiff[]): string {
  const lines: string[] = [];
  for (const hunk of diffs.flatMap((diff) => diff.hunks)) {
    for (const { kind, text } of hunk.lines) {
      if (kind === "context") continue;
      const short = text.slice(0, snippetWidth).replace(/[\ud800-\udbff]$/, "");
      lines.push(`${kind === "add" ? "+" : "-"}${short}${short === text ? "" : "…"}`);
      if (lines.length === snippetLines) return lines.join("\n");
    }
  }
  return lines.join("\n");
}

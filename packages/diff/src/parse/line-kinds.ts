import type { DiffLine } from "@plandiff/core";
import { skipEmpty } from "./reader.ts";

/** What a line would be inside a hunk. */
export type Marker = DiffLine["kind"] | "empty" | "no-newline" | "none";

const [space, plus, minus] = [32, 43, 45];

/** Classifies a line by how it starts. */
export function markerOf(line: string | undefined): Marker {
  if (line === undefined) return "none";
  if (line === "") return "empty";
  const first = line.charCodeAt(0);
  if (first === space) return "context";
  if (first === plus) return "add";
  if (first === minus) return "remove";
  if (line.startsWith("\\ ")) return "no-newline";
  return line === "\r" ? "empty" : "none";
}

/** Whether a `---` line and a `+++` line stand at `index`. */
export function isPathPair(lines: readonly string[], index: number): boolean {
  return Boolean(lines[index]?.startsWith("--- ") && lines[index + 1]?.startsWith("+++ "));
}

/** Whether the line belongs to the diff of a merge. */
export function isCombined(line: string): boolean {
  return /^(?:diff --(?:cc|combined) |@@@+ -)/.test(line);
}

/** Whether a file's header starts at `index`, as opposed to lines that only resemble one. */
export function startsFile(lines: readonly string[], index: number): boolean {
  const line = lines[index] ?? "";
  const next = lines[index + 1] ?? "";
  if (isPathPair(lines, index)) {
    const gitStyle =
      /^--- "?(?:a\/|\/dev\/null)/.test(line) && /^... "?(?:b\/|\/dev\/null)/.test(next);
    return gitStyle || Boolean(lines[index + 2]?.startsWith("@@"));
  }
  if (line.startsWith("diff ")) {
    return /^diff --(?:git|cc|combined) /.test(line) || isPathPair(lines, index + 1);
  }
  if (line.startsWith("Index: ")) return next.startsWith("====");
  return isSubmoduleLog(line) || binaryPaths(line) !== undefined;
}

/** Whether the line is what `git diff --submodule=log` prints in place of a submodule's diff. */
export function isSubmoduleLog(line: string): boolean {
  return /^Submodule .+ (?:[\da-f]{4,64}\.{2,3}[\da-f]{4,64}\b|contains \w+ content)/.test(line);
}

/** Whether svn's list of changed properties starts at `index`. */
export function startsProperties(lines: readonly string[], index: number): boolean {
  return Boolean(
    lines[index]?.startsWith("Property changes on: ") && lines[index + 1]?.startsWith("____"),
  );
}

/** The two paths on a `Binary files … differ` line. */
export function binaryPaths(line: string): [old: string, next: string] | undefined {
  const both = /^Binary files (.+) differ[ \t]*\r?$/s.exec(line)?.[1] ?? "";
  const at = both.lastIndexOf(" and ");
  return at > 0 ? [both.slice(0, at), both.slice(at + 5)] : undefined;
}

/** Whether the line opens the text that git prints above a commit's diff. */
export function startsCommit(line: string): boolean {
  return /^(?:commit [\da-f]{7,64}\b|From [\da-f]{40,64} )/.test(line);
}

/** Whether the line at `index` is what `git log -p --oneline` prints above a commit's diff. */
function startsOnelineCommit(lines: readonly string[], index: number): boolean {
  return (
    /^[\da-f]{7,64} \S/.test(lines[index] ?? "") &&
    Boolean(lines[index + 1]?.startsWith("diff --git "))
  );
}

/** Whether the two lines at `index` are the signature that ends a `format-patch` mail. */
export function isSignature(lines: readonly string[], index: number): boolean {
  if (!/^-- ?\r?$/.test(lines[index] ?? "") || !/^\d+\.\d+/.test(lines[index + 1] ?? "")) {
    return false;
  }
  const after = lines[skipEmpty(lines, index + 2)];
  return after === undefined || startsCommit(after);
}

/** Whether one file's diff is over at `index`. */
export function endsFile(lines: readonly string[], index: number): boolean {
  const line = lines[index];
  if (line === undefined) return true;
  if (line[0] === " " || line[0] === "+") return false;
  return (
    startsFile(lines, index) ||
    startsCommit(line) ||
    startsOnelineCommit(lines, index) ||
    isSignature(lines, index)
  );
}

/** Whether a hunk cannot go on at `index`. */
export function endsHunk(lines: readonly string[], index: number): boolean {
  return lines[index]?.startsWith("@@") || startsProperties(lines, index) || endsFile(lines, index);
}

/** The advice for a line with which `diff -r` stands in for a new or a deleted file. */
export function onlyInHint(line: string): string | undefined {
  if (!line.startsWith("Only in ")) return undefined;
  return "Run `diff` with `-N`, so that it shows new and deleted files.";
}

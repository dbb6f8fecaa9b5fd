import type { DiffLine } from "@plandiff/core";
import { isOneLineCommit, mailFooterEnd, startsCommit, summaryEnd } from "./commit-lines.ts";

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

/** Whether a `---` line and a `+++` line are at `index`. */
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
  // A name may hold " and " too. Both sides usually have the same name, so the middle one divides them.
  const separators = [...both.matchAll(/ and(?= )/g)];
  const at = separators[separators.length >> 1]?.index ?? -1;
  return at > 0 ? [both.slice(0, at), both.slice(at + 5)] : undefined;
}

/** Whether a commit's one-line header stands at `index`, with that commit's diff below it. */
function startsOneLineCommit(lines: readonly string[], index: number): boolean {
  return (
    isOneLineCommit(lines[index] ?? "") &&
    Boolean(lines[summaryEnd(lines, index + 1)]?.startsWith("diff --"))
  );
}

/** Whether one file's diff is over at `index`. */
export function endsFile(lines: readonly string[], index: number): boolean {
  const line = lines[index];
  if (line === undefined) return true;
  if (line[0] === " " || line[0] === "+") return false;
  return (
    startsFile(lines, index) ||
    startsCommit(line) ||
    startsOneLineCommit(lines, index) ||
    mailFooterEnd(lines, index) > index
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

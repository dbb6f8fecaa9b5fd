import { type FileDiff, type HunkHeader, quote } from "@plandiff/core";
import { parseHunkHeader } from "../hunk-header.ts";
import {
  gitLinePaths,
  movedPath,
  type PathPair,
  sideName,
  sidePath,
  withoutPrefixes,
} from "./header-paths.ts";
import { binaryPaths, isCombined, isPathPair, startsFile } from "./line-kinds.ts";
import { type Reader, report, skipEmpty, withoutCr, withoutPadding } from "./reader.ts";

/** What the lines before the first hunk have said so far. */
export interface Preamble {
  /** Set by each kind of line that can open a file, in the order in which they may follow. */
  stage: number;
  /** Dropped once the header proves to be padded, when its last spaces tell nothing. */
  gitLine?: string;
  gitPaths?: PathPair;
  sidePaths?: PathPair;
  status?: FileDiff["status"];
  from?: string;
  to?: string;
  oldMode?: string;
  newMode?: string;
  indexLine?: string;
  binary?: true;
  binaryPatch?: string;
}

const stages = { none: 0, svnIndex: 1, command: 2, paths: 3 };

/** Reads header lines into `preamble`, up to one that is none or that opens the next file. */
export function readPreamble(reader: Reader, preamble: Preamble): void {
  for (;;) {
    const index = skipEmpty(reader.lines, reader.index);
    const isOver = reader.lines[index]?.startsWith("@") ?? true;
    const length = isOver ? 0 : readHeader(reader, index, preamble);
    if (length === 0) return;
    reader.index = index + length;
  }
}

/** Returns how many lines it took. */
function readHeader(reader: Reader, index: number, preamble: Preamble): number {
  const { lines } = reader;
  const line = withoutCr(lines[index] ?? "");
  const bare = withoutPadding(line);
  const enter = (stage: number): boolean => {
    if (preamble.stage >= stage) return false;
    preamble.stage = stage;
    return true;
  };

  if (isPathPair(lines, index)) {
    if (!enter(stages.paths)) return 0;
    const hunk = (): HunkHeader | undefined => parseHunkHeader(lines[index + 2] ?? "");
    const nextLine = withoutCr(lines[index + 1] ?? "");
    preamble.sidePaths = [
      sidePath(line, () => hunk()?.oldStart),
      sidePath(nextLine, () => hunk()?.newStart),
    ];
    if (preamble.sidePaths.includes(undefined)) {
      // `diff -N` names the missing side too, and only the two names together show the prefixes.
      const names: PathPair = [sideName(line), sideName(nextLine)];
      if (!names.includes(undefined)) preamble.gitPaths ??= names;
    }
    return 2;
  }
  if (line.startsWith("diff ")) {
    const isGit = line.startsWith("diff --git ");
    const opensFile = isGit || (!isCombined(line) && startsFile(lines, index));
    if (!opensFile || !enter(stages.command)) return 0;
    if (isGit) {
      preamble.gitLine = line;
      preamble.gitPaths = gitLinePaths(line.slice(11));
    }
    return 1;
  }
  if (readExtendedHeader(bare, preamble)) {
    if (bare !== line) preamble.gitLine = undefined;
    return 1;
  }
  if (line.startsWith("Index: ")) {
    if (!enter(stages.svnIndex)) return 0;
    preamble.gitPaths = [bare.slice(7), bare.slice(7)];
    return lines[index + 1]?.startsWith("====") ? 2 : 1;
  }
  if (bare === "GIT binary patch") return readBinaryPatch(reader, index, preamble);
  if (line.startsWith("Cannot display: file marked as a binary type")) {
    preamble.binary = true;
    return lines[index + 1]?.startsWith("svn:mime-type") ? 2 : 1;
  }
  const binary = binaryPaths(line);
  if (binary) {
    if (!enter(stages.paths)) return 0;
    preamble.binary = true;
    if (!preamble.gitPaths) {
      preamble.sidePaths = [sidePath(`--- ${binary[0]}\t`), sidePath(`+++ ${binary[1]}\t`)];
    }
    return 1;
  }
  return readMove(line, preamble) ? 1 : 0;
}

function readMove(line: string, preamble: Preamble): boolean {
  const move = /^(rename|copy) (from|to) (.+)$/s.exec(line);
  if (!move) return false;
  const end = move[2] === "from" ? "from" : "to";
  preamble.status = move[1] === "rename" ? "renamed" : "copied";
  preamble[end] = movedPath(move[3] ?? "", end, preamble.gitLine);
  return true;
}

function readExtendedHeader(line: string, preamble: Preamble): boolean {
  // A diff that was written by hand has made-up hashes, such as `abcdefg`, and nothing reads them.
  const index = /^index \w+\.{2,3}\w+(?: (\d{6}))?$/.exec(line);
  if (index) {
    preamble.indexLine = line;
    preamble.oldMode ??= index[1];
    preamble.newMode ??= index[1];
    return true;
  }
  const mode = /^(old|new|new file|deleted file) mode (\d{6})$/.exec(line);
  if (mode) {
    preamble[mode[1]?.startsWith("new") ? "newMode" : "oldMode"] = mode[2];
    if (mode[1] === "new file") preamble.status = "added";
    if (mode[1] === "deleted file") preamble.status = "deleted";
    return true;
  }
  return /^(?:dis)?similarity index \d+%$/.test(line);
}

/** The payload is one or two blocks: a size line, base85 lines, and an empty line. */
function readBinaryPatch(reader: Reader, start: number, preamble: Preamble): number {
  const { lines } = reader;
  let patch = "GIT binary patch\n";
  let end = start + 1;
  const bare = (index: number): string => withoutPadding(lines[index] ?? "");
  for (let at = end; /^(?:literal|delta) \d+$/.test(bare(at)); at = skipEmpty(lines, end)) {
    for (end = at + 1; /^[A-Za-z][!-~]{5,65}$/.test(bare(end)); ) end++;
    patch += `${lines.slice(at, end).map(withoutPadding).join("\n")}\n\n`;
  }
  if (end === start + 1) {
    report(reader, start, {
      rule: "diff-line",
      message: `Found ${quote("GIT binary patch")} with no data, expected a \`literal\` or \`delta\` block after it`,
    });
  }
  preamble.binary = true;
  preamble.stage = stages.paths;
  preamble.binaryPatch = preamble.indexLine ? `${preamble.indexLine}\n${patch}` : patch;
  return end - start;
}

/** A preamble that has said nothing yet. */
export function emptyPreamble(): Preamble {
  return { stage: stages.none };
}

/** What follows the word on a preamble's `index` line. */
export function indexOf({ indexLine }: Preamble): string | undefined {
  return indexLine?.slice("index ".length);
}

/** The file that a preamble describes, with no hunks yet. */
export function describeFile(preamble: Preamble): FileDiff {
  const { sidePaths, gitPaths } = preamble;
  const bothNamed = sidePaths?.[0] !== undefined && sidePaths[1] !== undefined;
  // A prefix shows only in the difference between two paths, and `diff --git` always has two.
  const [old, next] = withoutPrefixes(
    (bothNamed ? sidePaths : gitPaths) ?? sidePaths ?? [undefined, undefined],
  );

  let status = preamble.status ?? "modified";
  if (sidePaths && !bothNamed) status = sidePaths[0] === undefined ? "added" : "deleted";

  const diff: FileDiff = {
    status,
    binary: preamble.binary ?? false,
    added: 0,
    removed: 0,
    hunks: [],
  };
  const oldPath = status === "added" ? undefined : (preamble.from ?? old);
  const newPath = status === "deleted" ? undefined : (preamble.to ?? next);
  if (oldPath) diff.oldPath = oldPath;
  if (newPath) diff.newPath = newPath;
  if (preamble.oldMode && status !== "added") diff.oldMode = preamble.oldMode;
  if (preamble.newMode && status !== "deleted") diff.newMode = preamble.newMode;
  if (preamble.binaryPatch) diff.binaryPatch = preamble.binaryPatch;
  return diff;
}

import { type FileDiff, quote } from "@plandiff/core";
import { parseHunkHeader } from "../hunk-header.ts";
import { gitLinePaths, movedPath, type PathPair, readName, readSideLine } from "./header-paths.ts";
import { binaryPaths, isCombined, isPathPair, startsFile } from "./line-kinds.ts";
import { type Reader, report, skipEmpty, withoutCr, withoutPadding } from "./reader.ts";

/** What has been read from the lines before the first hunk. */
export interface Preamble {
  /** The last of `stages` that was read. A line of the same or an earlier stage opens the next file. */
  stage: number;
  /** The `diff --git` line. It is dropped if other lines are padded, since its own end may be too. */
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
  encoding?: FileDiff["encoding"];
}

/** The one header line that git does not have. A plan is UTF-8, so nothing else in it could show this. */
export const notUtf8Line = "file is not UTF-8";

const stages = { none: 0, svnIndex: 1, command: 2, paths: 3 };

/** Reads header lines into `preamble`, up to the first line that is not part of this header. */
export function readPreamble(reader: Reader, preamble: Preamble): void {
  for (;;) {
    const index = skipEmpty(reader.lines, reader.index);
    const isOver = reader.lines[index]?.startsWith("@") ?? true;
    const length = isOver ? 0 : readHeader(reader, index, preamble);
    if (length === 0) return;
    reader.index = index + length;
  }
}

/** Reads one header entry, and returns how many lines it has, or 0 if there is none. */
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
    readPathPair(lines, index, preamble);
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
      preamble.sidePaths = [readName(binary[0]), readName(binary[1])];
    }
    return 1;
  }
  return readMove(line, preamble) ? 1 : 0;
}

function readPathPair(lines: readonly string[], index: number, preamble: Preamble): void {
  const old = readSideLine(withoutCr(lines[index] ?? ""), preamble.gitPaths);
  const next = readSideLine(withoutCr(lines[index + 1] ?? ""), preamble.gitPaths);
  if (!old.isMarkedMissing && !next.isMarkedMissing) {
    preamble.sidePaths = [old.name, next.name];
    return;
  }
  // A side whose first hunk does not start at 0 exists, whatever its date.
  const hunk = parseHunkHeader(lines[index + 2] ?? "");
  preamble.sidePaths = [
    old.isMarkedMissing && !hunk?.oldStart ? undefined : old.name,
    next.isMarkedMissing && !hunk?.newStart ? undefined : next.name,
  ];
  // `diff -N` names the missing side too, and only the two names together show the prefixes.
  if (old.name && next.name) preamble.gitPaths ??= [old.name, next.name];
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
  if (line === notUtf8Line) {
    preamble.encoding = "latin1";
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

/** A preamble before any line is read. */
export function emptyPreamble(): Preamble {
  return { stage: stages.none };
}

/** What follows the word on a preamble's `index` line. */
export function indexLineText({ indexLine }: Preamble): string | undefined {
  return indexLine?.slice("index ".length);
}

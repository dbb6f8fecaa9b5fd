import { isUtf8 } from "node:buffer";
import type { TextLine } from "@plandiff/core";
import { joinLines, splitLines } from "@plandiff/diff";

/** A text file at one point in a plan. Applying a diff changes it in place. */
export interface TextFile {
  /** Each has an ending, and the first has no byte order mark. A line keeps its identity. */
  lines: TextLine[];
  hasBom: boolean;
  /** Present if the last line has no newline. It may still end in CR. */
  openEnd?: { cr?: true };
  /** Whether most lines end in CRLF. There is no answer if no line has an ending. */
  usesCrlf?: boolean;
  /** Latin-1 keeps every byte of a file that is not UTF-8. */
  encoding: "utf8" | "latin1";
  mode?: string;
  /** Whether this is what git would store, in place of what is on the disk. */
  isConverted?: boolean;
  /** The path that it has in the repository, which a rename leaves behind. */
  origin?: string;
  /** The `looseHash` of each line, from the first search on. */
  hashes?: number[];
}

/** The files that a plan names, by path. One that does not exist has no entry. */
export type Files = Map<string, TextFile>;

/** The byte order mark, as a character. */
export const bom = "\ufeff";

/** A file with no lines. */
export function emptyFile(): TextFile {
  return { lines: [], hasBom: false, encoding: "utf8" };
}

/** Reads a file's bytes as text, unless git would call it binary. */
export function toTextFile(bytes: Buffer, mode: string | undefined): TextFile | undefined {
  if (bytes.subarray(0, 8000).includes(0)) return undefined;
  const encoding = isUtf8(bytes) ? "utf8" : "latin1";
  const lines = splitLines(bytes.toString(encoding));
  const file: TextFile = { lines, hasBom: false, usesCrlf: mostlyCrlf(lines), encoding, mode };
  takeOffBom(file);
  const last = lines.at(-1);
  if (last?.noNewline) {
    file.openEnd = { cr: last.cr };
    lines[lines.length - 1] = { text: last.text, cr: file.usesCrlf || undefined };
  }
  return file;
}

/** Moves a byte order mark from the first line's text to `hasBom`. */
export function takeOffBom(file: TextFile): void {
  const [first] = file.lines;
  file.hasBom = first?.text.startsWith(bom) ?? false;
  if (first && file.hasBom) file.lines[0] = { ...first, text: first.text.slice(1) };
}

/** A file's lines as its bytes have them, with the byte order mark and the open end. */
export function exactLines({ lines, hasBom, openEnd }: TextFile): TextLine[] {
  return lines.map((line, index) => {
    const text = hasBom && index === 0 ? bom + line.text : line.text;
    if (openEnd && index === lines.length - 1) return { text, cr: openEnd.cr, noNewline: true };
    return text === line.text ? line : { ...line, text };
  });
}

/** A text file's bytes. */
export function bytesOf(file: TextFile): Buffer {
  return Buffer.from(joinLines(exactLines(file)), file.encoding);
}

/** A copy of a file that can be changed on its own. */
export function copyFile(file: TextFile): TextFile {
  return { ...file, lines: [...file.lines], hashes: file.hashes && [...file.hashes] };
}

/** Copies of some files that can be changed on their own. */
export function copyFiles(files: Files): Files {
  return new Map([...files].map(([path, file]) => [path, copyFile(file)]));
}

/** Whether most of some lines end in CRLF. There is no answer if none has an ending. */
export function mostlyCrlf(lines: readonly TextLine[]): boolean | undefined {
  const ended = lines.filter((line) => !line.noNewline);
  return ended.length > 0 ? ended.filter((line) => line.cr).length * 2 > ended.length : undefined;
}

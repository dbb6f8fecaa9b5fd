import type { TextLine } from "@plandiff/core";
import { bom, type TextFile } from "../files/text-file.ts";

/**
 * Authors do not type what they cannot see. So a byte order mark, a missing final newline and line
 * endings count only for a diff that shows them. For any other, the file keeps its own.
 */
export interface Strictness {
  bom: boolean;
  openEnd: boolean;
  endings: boolean;
}

/** Some lines to look for in a file. A place is an index into the file's lines. */
export interface Search {
  file: TextFile;
  wanted: readonly TextLine[];
  strictness: Strictness;
  /** Lines that differ only in white space count as the same. */
  ignoreSpace?: boolean;
}

/** What counts for a block that shows these lines. */
export function strictnessOf(shown: readonly TextLine[]): Strictness {
  return {
    bom: shown.some(({ text }) => text.startsWith(bom)),
    openEnd: shown.some(({ noNewline }) => noNewline),
    endings: shown.some(({ cr }) => cr) && shown.some(({ cr, noNewline }) => !cr && !noNewline),
  };
}

/** A line of the file as the block's author would write it. */
export function lineAt({ file, strictness }: Search, index: number): TextLine | undefined {
  let line = file.lines[index];
  if (line && index === 0 && strictness.bom && file.hasBom) {
    line = { ...line, text: bom + line.text };
  }
  if (line && index === file.lines.length - 1 && strictness.openEnd && file.openEnd) {
    line = { text: line.text, cr: file.openEnd.cr, noNewline: true };
  }
  return line;
}

/** A text with all its white space taken out. */
export function withoutSpace(text: string): string {
  return text.replace(/\s+/g, "");
}

function isSame(search: Search, a: TextLine | undefined, b: TextLine | undefined): boolean {
  if (!a || !b) return false;
  if (search.ignoreSpace) return a.text === b.text || withoutSpace(a.text) === withoutSpace(b.text);
  return (
    a.text === b.text &&
    a.noNewline === b.noNewline &&
    (!search.strictness.endings || a.cr === b.cr)
  );
}

/** Whether the file has the wanted line `index` where it would be if the first were at `at`. */
export function hasLine(search: Search, at: number, index: number): boolean {
  return isSame(search, lineAt(search, at + index), search.wanted[index]);
}

/** The index of the first wanted line that the file does not have from `at`, or -1. */
export function firstDifference(search: Search, at: number): number {
  return search.wanted.findIndex((_, index) => !hasLine(search, at, index));
}

/** Whether the file has all the wanted lines from `at`. */
export function matchesAt(search: Search, at: number): boolean {
  const isInside = at >= 0 && at + search.wanted.length <= search.file.lines.length;
  return isInside && firstDifference(search, at) < 0;
}

/**
 * Like `matchesAt`, for places that are asked about in ascending order. It reads each line of the
 * file only once, by the Knuth-Morris-Pratt method, so a file of identical lines takes linear time.
 */
export function createMatcher(search: Search): (at: number) => boolean {
  const { wanted } = search;
  // `fallback[n]` is how much of a match of n + 1 lines is also the start of another.
  const fallback: number[] = [];
  const extend = (length: number, line: TextLine | undefined): number => {
    let kept = length;
    while (kept > 0 && !isSame(search, line, wanted[kept])) kept = fallback[kept - 1] ?? 0;
    return isSame(search, line, wanted[kept]) ? kept + 1 : 0;
  };
  for (const [index, line] of wanted.entries()) {
    fallback.push(index === 0 ? 0 : extend(fallback[index - 1] ?? 0, line));
  }

  let [next, matched] = [0, 0];
  return (at) => {
    const end = at + wanted.length;
    if (at < 0 || end > search.file.lines.length) return false;
    if (next < at) [next, matched] = [at, 0];
    while (next < end) matched = extend(matched, lineAt(search, next++));
    return matched === wanted.length;
  };
}

/** Each place from `from` on where the file has the wanted lines, in order. */
export function* findLines(search: Search, from = 0): Generator<number, undefined> {
  const { wanted, file } = search;
  const matches = createMatcher(search);
  // The longest line is likely to be rare, so only its places are tried.
  const lengths = wanted.map(({ text }) => text.length);
  const longest = lengths.indexOf(lengths.reduce((a, b) => Math.max(a, b), 0));
  for (const index of placesOf(file, wanted[longest]?.text, from + longest)) {
    if (matches(index - longest)) yield index - longest;
  }
}

/** The index of each line from `from` on that is probably `text`, white space aside. */
export function* placesOf(file: TextFile, text: string | undefined, from = 0): Generator<number> {
  if (text === undefined) return;
  file.hashes ??= file.lines.map((line) => looseHash(line.text));
  const { hashes } = file;
  const hash = looseHash(text);
  for (let at = hashes.indexOf(hash, from); at >= 0; at = hashes.indexOf(hash, at + 1)) yield at;
}

/** A small integer for a text, white space aside. A list of these is very quick to search. */
export function looseHash(text: string): number {
  const plain = withoutSpace(text);
  let hash = 0;
  for (let at = 0; at < plain.length; at++) hash = (Math.imul(hash, 31) + plain.charCodeAt(at)) | 0;
  return hash >> 1;
}

/** A text without what a formatter changes. */
export function essenceOf(text: string): string {
  return text.replace(/[\s;,]/g, "").replace(/['`]/g, '"');
}

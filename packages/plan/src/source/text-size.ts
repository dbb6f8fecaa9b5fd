import { invisible, maxColoredLength } from "@plandiff/core";
import { findFenceBodies } from "./find-fence-bodies.ts";

// Parsing and rendering take memory for each token, so tokens predict it far better than bytes do.

/** A word, a punctuation mark or a line break. An embedded image is cheap, and counts as one. */
const token = /;base64,[\w+/]+|[\p{L}\p{N}]{1,16}|\S|\r\n?|\n/gu;
const lineBreak = /\r\n?|\n/g;

/** What a page writes as an entity or in a box, even in a line that it does not colour. */
const escaped = new RegExp(`[&<>]|${invisible.source}`, "gu");

/** Counts a text's words, punctuation marks and line breaks. It stops just past `limit`. */
function countTokens(text: string, limit: number): number {
  return countMatches(text, token, limit);
}

/**
 * Counts the tokens that cost a page memory. A line that is too long to colour stays one string, so
 * only its escaped characters count. It stops just past `limit`.
 */
export function countPageTokens(text: string, limit: number): number {
  let count = 0;
  for (const [line] of text.matchAll(/[^\r\n]+/g)) {
    // Neither a fence's indentation nor a diff's marker is part of the code.
    const isPlain = line.trimStart().length - 1 > maxColoredLength;
    count += 1 + countMatches(line, isPlain ? escaped : token, limit - count);
    if (count > limit) break;
  }
  return count;
}

/** Counts a text's line breaks. It stops just past `limit`. */
export function countLines(text: string, limit: number): number {
  return countMatches(text, lineBreak, limit);
}

/**
 * Whether a parser would read more than `limit` tokens. Each line of a fence counts as one, except
 * in an unindented fence, whose body is normally left out of the parser's input.
 */
export function hasMoreProseThan(
  source: string,
  limit: number,
  { withAllFences = false } = {},
): boolean {
  if (source.length <= limit) return false;
  let count = 0;
  let at = 0;
  for (const { start, end, isIndented } of findFenceBodies(source).values()) {
    count += countTokens(source.slice(at, start), limit);
    if (isIndented || withAllFences) count += countLines(source.slice(start, end), limit);
    if (count > limit) return true;
    at = end;
  }
  return count + countTokens(source.slice(at), limit) > limit;
}

function countMatches(text: string, pattern: RegExp, limit: number): number {
  let count = 0;
  pattern.lastIndex = 0;
  while (count <= limit && pattern.test(text)) count++;
  return count;
}

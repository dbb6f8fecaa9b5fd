import type { Problem } from "@plandiff/core";
import { type BrokenFence, blankOut, findBrokenFences } from "../source/broken-fences.ts";
import { createDocument } from "../source/document.ts";
import { findTooDeep, findTooLarge, findTooLargeForPage } from "../validate/limits.ts";

/** The result of checking a plan's raw text before it is parsed. */
export interface Scan {
  /** The text without its byte order mark, which the parsers do not count in offsets. */
  source: string;
  brokenFences: BrokenFence[];
  /** The source with its broken fences blanked, so that the rest parses as it was meant. */
  parsable: string;
  /** Present if the text is too large or too deeply nested to process. */
  overLimit?: Problem[];
}

/** Finds broken fences, and input that is too large or too deeply nested to parse. */
export function scanText(text: string, { standalone = false } = {}): Scan {
  const document = createDocument(text.startsWith("\ufeff") ? text.slice(1) : text);
  const { source } = document;
  const tooLarge = findTooLarge(document) ?? (standalone ? findTooLargeForPage(source) : undefined);
  if (tooLarge) return { source, brokenFences: [], parsable: "", overLimit: tooLarge };
  const brokenFences = findBrokenFences(document);
  const parsable = blankOut(source, brokenFences);
  return { source, brokenFences, parsable, overLimit: findTooDeep(parsable) };
}

import { createProblem, type Finding, type Point, type Problem } from "@plandiff/core";
import { lastAtMost, lineEnd, nextLineStart, type Span } from "./span.ts";

/** A plan's text and the problems found in it so far. */
export interface Document {
  /** Without a BOM, as the parsers count offsets. */
  readonly source: string;
  readonly problems: Problem[];
  /** Found only as far as the problems reach. */
  lineStarts?: number[];
}

/** Opens a plan's text for checking. */
export function createDocument(text: string): Document {
  return { source: text.startsWith("\ufeff") ? text.slice(1) : text, problems: [] };
}

/** The line and column of an offset. Working them out here makes every parser agree. */
export function pointAt(document: Document, offset: number): Point {
  document.lineStarts ??= [0];
  for (let start = document.lineStarts.at(-1) ?? 0; start <= offset; ) {
    const end = lineEnd(document.source, start);
    start = end === document.source.length ? Infinity : nextLineStart(document.source, end);
    document.lineStarts.push(start);
  }
  const index = lastAtMost(document.lineStarts, offset);
  return { line: index + 1, column: offset - (document.lineStarts[index] ?? 0) + 1, offset };
}

/** Records a problem. One inside a fence also says its fence line in words. */
export function report(document: Document, span: Span, finding: Finding): void {
  const { fenceLine, message } = finding;
  const place = { start: pointAt(document, span.start), end: pointAt(document, span.end) };
  const worded = fenceLine
    ? { ...finding, message: `${message} (fence line ${fenceLine})` }
    : finding;
  document.problems.push(createProblem(worded, place));
}

/** The problems in reading order. */
export function sortedProblems(document: Document): Problem[] {
  return document.problems.toSorted((a, b) => a.place.start.offset - b.place.start.offset);
}

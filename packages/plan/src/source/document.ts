import { createProblem, type Finding, type Point, type Problem } from "@plandiff/core";
import { lastAtMost, lineEnd, nextLineStart, type Span } from "./span.ts";

/** A plan's text and the problems found in it so far. */
export interface Document {
  /** Without a BOM, as the parsers count offsets. */
  readonly source: string;
  readonly problems: Problem[];
  /** The offset of each line. `pointAt` computes these lazily. */
  lineStarts?: number[];
}

/** Starts collecting the problems of a text, after any that are known already. */
export function createDocument(source: string, known: readonly Problem[] = []): Document {
  return { source, problems: [...known] };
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

/** A problem at a span. The message of one inside a fence also names its fence line. */
export function problemAt(document: Document, span: Span, finding: Finding): Problem {
  const { fenceLine, message } = finding;
  const place = { start: pointAt(document, span.start), end: pointAt(document, span.end) };
  const suffix = fenceLine ? ` (fence line ${fenceLine})` : "";
  return createProblem({ ...finding, message: message + suffix }, place);
}

/** Records a problem at a span. */
export function report(document: Document, span: Span, finding: Finding): void {
  document.problems.push(problemAt(document, span, finding));
}

/** The problems in reading order. */
export function sortedProblems(document: Document): Problem[] {
  return document.problems.toSorted((a, b) => a.place.start.offset - b.place.start.offset);
}

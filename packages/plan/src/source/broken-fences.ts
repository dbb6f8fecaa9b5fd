import type { Edit, Problem } from "@plandiff/core";
import { parseDiff } from "@plandiff/diff";
import { type Document, pointAt, problemAt } from "./document.ts";
import { diffLanguage } from "./fence-info.ts";
import { type BlockFence, type Marker, rawFences } from "./raw-fences.ts";
import { lineEnd, lineStart, nextLineStart, type Span } from "./span.ts";
import { findStrayMarker } from "./stray-marker.ts";

/** A fence that MDX would misread, which would also break the rest of the document. */
export interface BrokenFence extends Span {
  problem: Problem;
  /** The fences below it were misread too, so they are known only once it is blanked. */
  hidesFences?: true;
}

/**
 * Finds the broken fences in the raw text. With `parseFailed`, a body that is indented too little
 * counts even if it lost no marker.
 */
export function findBrokenFences(document: Document, { parseFailed = false } = {}): BrokenFence[] {
  return [...rawFences(document.source)].flatMap((fence) => {
    const { start } = fence.opener;
    const isDiff = fence.type !== "flattened" && diffLanguage.test(fence.opener.rest.trim());
    const stray = isDiff && findStrayMarker(document, start);
    if (stray || fence.type === "unclosed") return stray || [];
    if (fence.type === "flattened") {
      return { start, end: fence.end, problem: flattened(document, fence.opener) };
    }
    const problem = findFenceProblem(document, fence, parseFailed);
    return problem ? { start, end: fence.closer.end, problem } : [];
  });
}

/** The problem of a fence that a line of its own diff closes, or whose diff is indented too little. */
export function findFenceProblem(
  document: Document,
  fence: BlockFence,
  parseFailed: boolean,
): Problem | undefined {
  if (fence.early) return closedEarly(document, fence, fence.early);
  const isDiff = /^\s*(?:u?diff|patch)\b/i.test(fence.opener.rest);
  return isDiff ? underIndented(document, fence, parseFailed) : undefined;
}

/** Replaces each span with spaces, so that the rest parses as intended and keeps its offsets. */
export function blankOut(source: string, spans: readonly Span[]): string {
  let result = "";
  let at = 0;
  for (const { start, end } of spans) {
    const quoted =
      source.slice(lineStart(source, start), start).match(/^[ \t>]*>/)?.[0].length ?? 0;
    const blank = (line: string, offset: number): string =>
      (offset === 0 ? "" : line.slice(0, quoted)).padEnd(line.length);
    result += source.slice(at, start) + source.slice(start, end).replace(/[^\r\n]+/g, blank);
    at = end;
  }
  return result + source.slice(at);
}

function flattened(document: Document, opener: Marker): Problem {
  return problemAt(
    document,
    { start: opener.start, end: lineEnd(document.source, opener.start) },
    {
      rule: "fence-flattened",
      message:
        "Found a fence joined onto one line, as a formatter such as Prettier leaves it, expected a line for each line of code",
      hint: "Restore the fence, and keep an empty line between it and the tags around it.",
    },
  );
}

function fenceLineOf(document: Document, opener: Marker, offset: number): number {
  return pointAt(document, offset).line - pointAt(document, opener.start).line;
}

function closedEarly(document: Document, { opener, closer }: BlockFence, early: Marker): Problem {
  const { source } = document;
  const mark = source.charAt(opener.start);
  const runs = source.slice(opener.end, closer.start).match(mark === "`" ? /`+/g : /~+/g) ?? [];
  const longer = mark.repeat(runs.reduce((most, run) => Math.max(most, run.length), 0) + 1);
  return problemAt(
    document,
    { start: early.start - early.prefix.length + opener.prefix.length, end: early.end },
    {
      rule: "fence-closed-early",
      message: `Found a context line of ${mark === "`" ? "backticks" : "tildes"} that ends the fence, expected a fence longer than any inside the diff`,
      hint: `Open and close the diff with ${longer.length} ${mark === "`" ? "backticks" : "tildes"}.`,
      fenceLine: fenceLineOf(document, opener, early.start),
      edits: [opener, closer].map(({ start, end }) => ({ start, end, text: longer })),
    },
  );
}

interface BodyLine extends Span {
  text: string;
  /** How much of the fence's own prefix the line has. */
  indent: number;
}

function underIndented(
  document: Document,
  { opener, closer }: BlockFence,
  parseFailed: boolean,
): Problem | undefined {
  const { prefix } = opener;
  if (!/^[ \t>]+$/.test(prefix)) return undefined;
  const lines = bodyLines(document.source, opener, closer);
  const marked = lines.filter(({ text, indent }) => /^(?:[-+]|@@|diff )/.test(text.slice(indent)));
  const bodyIndent = marked.reduce((least, line) => Math.min(least, line.indent), prefix.length);
  if (bodyIndent === prefix.length) return undefined;

  const isText = (line: BodyLine): boolean => line.text.slice(line.indent).trim() !== "";
  const lostMarker = lines.find((line) => line.indent > bodyIndent && isText(line));
  const offendingLine = lostMarker ?? (parseFailed ? marked[0] : undefined);
  if (!offendingLine) return undefined;
  const read = (indent: number): boolean =>
    parseDiff(lines.map((line) => `${line.text.slice(Math.min(line.indent, indent))}\n`).join(""))
      .ok;
  const validAsRead = read(prefix.length);
  const validAsIntended = read(bodyIndent);
  if (validAsRead && !validAsIntended && !parseFailed) return undefined;

  // A change as deep as the fence could as well be context that begins with `+` or `-`.
  const hasHeader = marked.some(({ text, indent }) => text.startsWith("@@", indent));
  const isAmbiguous =
    marked.some((line) => line.indent === prefix.length) && !(validAsIntended && hasHeader);
  const missing = prefix.slice(bodyIndent);
  const edits = lines
    .filter((line) => line.text.length > bodyIndent && line.indent >= bodyIndent)
    .map(
      ({ start }): Edit => ({ start: start + bodyIndent, end: start + bodyIndent, text: missing }),
    );
  if (closer.prefix.length < prefix.length) {
    edits.push({ start: closer.start - closer.prefix.length, end: closer.start, text: prefix });
  }
  return problemAt(document, offendingLine, {
    rule: "fence-indent",
    message: `Found a diff indented less than its fence${lostMarker ? ", which takes this line's context marker for indentation" : ""}, expected every line to be indented as far as the fence`,
    hint: "Indent the diff as far as its fence.",
    fenceLine: fenceLineOf(document, opener, offendingLine.start),
    ...(!isAmbiguous && { edits }),
  });
}

function bodyLines(source: string, opener: Marker, closer: Marker): BodyLine[] {
  const lines: BodyLine[] = [];
  const stop = closer.start - closer.prefix.length;
  for (
    let start = nextLineStart(source, opener.end);
    start < stop;
    start = nextLineStart(source, start)
  ) {
    const end = lineEnd(source, start);
    const text = source.slice(start, end);
    let indent = 0;
    while (indent < opener.prefix.length && text[indent] === opener.prefix[indent]) indent++;
    lines.push({ start, end, text, indent });
  }
  return lines;
}

import type { Edit } from "@plandiff/core";
import { parseDiff } from "@plandiff/diff";
import { type Document, pointAt, report } from "../source/document.ts";
import { type RawFence, type Run, rawFences } from "../source/raw-fences.ts";
import { lineEnd, lineStart, nextLineStart, type Span } from "../source/span.ts";

type BlockFence = Extract<RawFence, { type: "block" }>;

/**
 * Reports fences that MDX misreads, and returns where they are. With `parseFailed`, a body that is
 * indented too little counts even if it lost no marker, since that also ends a list item.
 */
export function checkRawFences(document: Document, parseFailed = false): Span[] {
  const broken: Span[] = [];
  for (const fence of rawFences(document.source)) {
    if (fence.type === "unclosed") continue;
    const before = document.problems.length;
    if (fence.type === "flattened") reportFlattened(document, fence.opener);
    else if (fence.early) reportClosedEarly(document, fence, fence.early);
    else if (/^\s*diff\b/i.test(fence.opener.rest)) checkIndent(document, fence, parseFailed);
    if (document.problems.length > before) {
      broken.push({
        start: fence.opener.start,
        end: fence.type === "block" ? fence.closer.end : fence.end,
      });
    }
  }
  return broken;
}

/** The source with each span blanked, so that the rest parses as meant and keeps its offsets. */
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

function reportFlattened(document: Document, opener: Run): void {
  report(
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

function fenceLineOf(document: Document, opener: Run, offset: number): number {
  return pointAt(document, offset).line - pointAt(document, opener.start).line;
}

function reportClosedEarly(document: Document, { opener, closer }: BlockFence, early: Run): void {
  const { source } = document;
  const mark = source.charAt(opener.start);
  const runs = source.slice(opener.end, closer.start).match(mark === "`" ? /`+/g : /~+/g) ?? [];
  const longer = mark.repeat(runs.reduce((most, run) => Math.max(most, run.length), 0) + 1);
  report(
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

function checkIndent(
  document: Document,
  { opener, closer }: BlockFence,
  parseFailed: boolean,
): void {
  const { prefix } = opener;
  if (!/^[ \t>]+$/.test(prefix)) return;
  const lines = bodyLines(document.source, opener, closer);
  const marked = lines.filter(({ text, indent }) => /^(?:[-+]|@@|diff )/.test(text.slice(indent)));
  const bodyIndent = marked.reduce((least, line) => Math.min(least, line.indent), prefix.length);
  if (bodyIndent === prefix.length) return;

  const isText = (line: BodyLine): boolean => line.text.slice(line.indent).trim() !== "";
  const lost = lines.find((line) => line.indent > bodyIndent && isText(line));
  const culprit = lost ?? (parseFailed ? marked[0] : undefined);
  if (!culprit) return;
  const read = (indent: number): boolean =>
    parseDiff(lines.map((line) => `${line.text.slice(Math.min(line.indent, indent))}\n`).join(""))
      .ok;
  const validAsRead = read(prefix.length);
  const validAsMeant = read(bodyIndent);
  if (validAsRead && !validAsMeant && !parseFailed) return;

  // A change as deep as the fence could as well be context that begins with `+` or `-`.
  const hasHeader = marked.some(({ text, indent }) => text.startsWith("@@", indent));
  const inDoubt =
    marked.some((line) => line.indent === prefix.length) && !(validAsMeant && hasHeader);
  const missing = prefix.slice(bodyIndent);
  const edits = lines
    .filter((line) => line.text.length > bodyIndent && line.indent >= bodyIndent)
    .map(
      ({ start }): Edit => ({ start: start + bodyIndent, end: start + bodyIndent, text: missing }),
    );
  if (closer.prefix.length < prefix.length) {
    edits.push({ start: closer.start - closer.prefix.length, end: closer.start, text: prefix });
  }
  report(document, culprit, {
    rule: "fence-indent",
    message: `Found a diff indented less than its fence${lost ? ", which takes this line's context marker for indentation" : ""}, expected every line to be indented as far as the fence`,
    hint: "Indent the diff as far as its fence.",
    fenceLine: fenceLineOf(document, opener, culprit.start),
    ...(!inDoubt && { edits }),
  });
}

function bodyLines(source: string, opener: Run, closer: Run): BodyLine[] {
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

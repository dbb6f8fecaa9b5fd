import type { Problem } from "@plandiff/core";
import { type Document, problemAt } from "./document.ts";
import { lineEnd, lineStart, nextLineStart, type Span } from "./span.ts";

/**
 * Finds the line that was meant to close the diff fence at `start`, but has a `+` before its marks.
 * The span is that of the fence as it was meant. A diff of Markdown has such lines too, but its
 * marks come in pairs, and more of the diff or the real closing line follows them.
 */
export function findStrayMarker(
  document: Document,
  start: number,
): (Span & { problem: Problem; hidesFences: true }) | undefined {
  const { source } = document;
  const [marks] = /^(?:`+|~+)/.exec(source.slice(start, lineEnd(source, start))) ?? [];
  if (!marks) return undefined;
  const indent = start - lineStart(source, start);
  let isInInnerFence = false;
  let suspect: Span | undefined;

  for (let at = nextLineStart(source, start); at < source.length; at = nextLineStart(source, at)) {
    const end = lineEnd(source, at);
    const from =
      at + (/^[ \t>]*/.exec(source.slice(at, Math.min(end, at + indent)))?.[0].length ?? 0);
    const line = source.slice(from, end).trimEnd();
    if (line === marks) return undefined;
    const isDiffLine = /^(?:[-+ \\]|@@|$)/.test(line);
    // Unmarked context may follow at once, but prose is set off by an empty line.
    const isSetOff = suspect && /^\s*\n[\s>]*\n/.test(source.slice(suspect.end, at));
    if (suspect && !isDiffLine && (isSetOff || line.startsWith(marks) || line.startsWith("</")))
      break;
    if (!isDiffLine || /^(?:\+|@@)/.test(line)) suspect = undefined;
    if (!/^[+ ]/.test(line) || !line.slice(1).startsWith(marks)) continue;
    if (line === `+${marks}` && !isInInnerFence) suspect = { start: from, end };
    isInInnerFence = !isInInnerFence;
  }
  if (!suspect) return undefined;
  const problem = problemAt(document, suspect, {
    rule: "missing-fence",
    message: "Found a `+` before the marks that close a diff, expected the closing fence alone",
    hint: "With the `+`, the fence stays open and takes in the prose below it.",
    edits: [{ start: suspect.start, end: suspect.start + 1, text: "" }],
  });
  return { start, end: suspect.end, problem, hidesFences: true };
}

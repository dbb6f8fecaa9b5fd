import { plural, quote } from "@plandiff/core";
import type { SnippetBlock } from "../model.ts";
import { type Document, report } from "../source/document.ts";
import type { FenceBody } from "../source/fence-body.ts";
import { lineEnd, type Span } from "../source/span.ts";
import { formatLines } from "./annotations.ts";

const fenceAndLanguage = /^[`~]+\s*[^\s{]*/;
const option = /(?:"[^"]*"|'[^']*'|\{[^{}]*\}|\S)+/g;
const lineRanges = /^\{\s*\d+(?:\s*-\s*\d+)?(?:\s*,\s*\d+(?:\s*-\s*\d+)?)*\s*\}$/;
const shikiNotation = /\[!code [^\][\n]+\]/g;

const marksAdvice = "line marks such as `{2,4-5}`";
const attributeFor = new Map([
  ["title", "file"],
  ["file", "file"],
  ["startLine", "startLine"],
  ["startLineNumber", "startLine"],
  ["showLineNumbers", "showLineNumbers"],
]);

/** Reads the line marks on a snippet's fence, and warns of all that only other highlighters take. */
export function readSnippetOptions(
  document: Document,
  fence: FenceBody,
  lineCount: number,
): SnippetBlock["marks"] {
  const warn = (span: Span, found: string, expected: string): void =>
    report(document, span, {
      rule: "ignored-option",
      message: `Found ${quote(found)}, expected ${expected}`,
    });

  const { start } = fence.span;
  const options = document.source
    .slice(start, lineEnd(document.source, start))
    .replace(fenceAndLanguage, (text) => " ".repeat(text.length));
  let marks: SnippetBlock["marks"];
  for (const { 0: text, index } of options.matchAll(option)) {
    const span = { start: start + index, end: start + index + text.length };
    const attribute = attributeFor.get(text.replace(/=.*/, ""));
    if (attribute) warn(span, text, `the \`${attribute}\` attribute on \`<CodeSnippet>\``);
    else if (!lineRanges.test(text)) warn(span, text, `only a language and ${marksAdvice}`);
    else if (marks) warn(span, text, "all line marks in one pair of braces");
    else {
      const lines = linesIn(text, lineCount);
      if (lines) marks = { ...span, lines };
      else
        warn(
          span,
          text,
          `rising ranges within the fence's ${plural(lineCount, "line")}, counted from 1`,
        );
    }
  }

  for (const { 0: text, index } of fence.text.matchAll(shikiNotation)) {
    const span = { start: fence.toSource(index), end: fence.toSource(index + text.length) };
    warn(span, text, `${marksAdvice} after the fence's language`);
  }
  return marks;
}

/** The lines that ranges name, unless one of them is backwards or outside the fence. */
function linesIn(ranges: string, lineCount: number): number[] | undefined {
  const lines = new Set<number>();
  for (const range of ranges.slice(1, -1).split(",")) {
    const [first = 0, last = first] = range.split("-").map(Number);
    if (first < 1 || last < first || last > lineCount) return undefined;
    for (let line = first; line <= last; line++) lines.add(line);
  }
  return [...lines].sort((a, b) => a - b);
}

/** Writes rising line numbers as ranges, such as `2,4-5`. */
export function formatMarks(lines: readonly number[]): string {
  const firsts = lines.filter((line, index) => lines[index - 1] !== line - 1);
  const lasts = lines.filter((line, index) => lines[index + 1] !== line + 1);
  return firsts.map((first, index) => formatLines(first, lasts[index] ?? first)).join(",");
}

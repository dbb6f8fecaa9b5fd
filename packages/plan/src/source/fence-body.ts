import type { Finding, Hunk } from "@plandiff/core";
import type { HunkLayout } from "@plandiff/diff";
import type { Code } from "mdast";
import { type Document, report } from "./document.ts";
import { lastAtMost, lineEnd, nextLineStart, type Span, spanOf } from "./span.ts";

/** The text inside a fence, with a mapping from its offsets to the source. */
export interface FenceBody {
  /** The whole fence in the source, with its opening and closing lines. */
  span: Span;
  /** Each line ends in LF. A CR is left only where it is not the plan's own line ending. */
  text: string;
  /** The source offset for an offset in `text`. */
  toSource(offset: number): number;
  /** The span in `text` of a line, counted from 1, without its line ending. */
  lineSpan(fenceLine: number): Span;
}

interface Mapping {
  text: string;
  /** Where each document line's content starts, in `text` and in the source. */
  textStarts: number[];
  sourceStarts: number[];
}

/** Reads a fence's body. `code.value` alone will not do: it drops the last line's CR. */
export function readFenceBody(source: string, code: Code): FenceBody {
  const { start, end } = spanOf(code);
  let mapping: Mapping | undefined;
  const map = (): Mapping => (mapping ??= mapLines(source, code));
  const needsSource = /[\r\0]/.test(source.slice(start, end));
  const text = needsSource ? map().text : code.value && `${code.value}\n`;
  let lineStarts: number[] | undefined;

  return {
    span: { start, end },
    text,
    toSource(offset) {
      const { textStarts, sourceStarts } = map();
      const index = lastAtMost(textStarts, offset);
      if (index < 0) return start;
      return Math.min(end, (sourceStarts[index] ?? 0) + offset - (textStarts[index] ?? 0));
    },
    lineSpan(fenceLine) {
      lineStarts ??= [0, ...Array.from(text.matchAll(/\n/g), (match) => match.index + 1)];
      const from = lineStarts[fenceLine - 1] ?? text.length;
      const to = Math.max(from, (lineStarts[fenceLine] ?? 0) - 1);
      return { start: from, end: to > from && text[to - 1] === "\r" ? to - 1 : to };
    },
  };
}

/** Maps each line of `code.value` to its source line, which also has any list or quote prefix. */
function mapLines(source: string, code: Code): Mapping {
  const mapping: Mapping = { text: "", textStarts: [], sourceStarts: [] };
  if (code.value === "") return mapping;
  const openingEnd = lineEnd(source, spanOf(code).start);
  let at = nextLineStart(source, openingEnd);
  const planEnding = source.slice(openingEnd, at);

  for (const value of code.value.split(/\r\n?|\n/)) {
    const end = lineEnd(source, at);
    const next = nextLineStart(source, end);
    const start = Math.max(at, end - value.length);
    const ending = source.slice(end, next);
    mapping.textStarts.push(mapping.text.length);
    mapping.sourceStarts.push(start);
    mapping.text += value.includes("\ufffd") ? source.slice(start, end) : value;
    mapping.text += ending === planEnding || ending === "" ? "\n" : ending;
    at = next;
  }
  return mapping;
}

/** The indexes of each hunk's `\ No newline` lines. Cached, since every line can have a problem. */
const markedLines = new WeakMap<Hunk, number[]>();

/** The fence line of a hunk's line. Each `\ No newline` mark above it takes a line too. */
export function fenceLineOf(hunk: Hunk, layout: HunkLayout, index: number): number {
  const marks =
    markedLines.get(hunk) ?? hunk.lines.flatMap((line, at) => (line.noNewline ? [at] : []));
  markedLines.set(hunk, marks);
  return layout.body + index + lastAtMost(marks, index - 1) + 1;
}

/** Records a problem on a line of a fence. The finding's edits are in the body's own offsets. */
export function reportInFence(
  document: Document,
  fence: FenceBody,
  fenceLine: number,
  finding: Finding,
  within: Span = fence.lineSpan(fenceLine),
): void {
  const toSource = ({ start, end }: Span): Span => ({
    start: fence.toSource(start),
    end: fence.toSource(end),
  });
  const edits = finding.edits?.map((edit) => ({ ...toSource(edit), text: edit.text }));
  report(document, toSource(within), { ...finding, fenceLine, ...(edits && { edits }) });
}

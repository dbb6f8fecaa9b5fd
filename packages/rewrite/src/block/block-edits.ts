import type { Edit } from "@plandiff/core";
import { type HunkLayout, placeholderHeader } from "@plandiff/diff";
import {
  type Annotation,
  attributeValue,
  type Block,
  type DiffBlock,
  lineEnd,
  lineStart,
  nextLineStart,
  readOpeningTag,
  type SnippetBlock,
  type Span,
} from "@plandiff/plan";

/** The edit that makes a block name another file. A fence that names it in its header needs none. */
export function renameBlock(source: string, block: Block, path: string): Edit[] {
  const { start } = spanOf(block);
  const opening = source.slice(start, lineEnd(source, block.fence.span.start));
  const value = /(?:"[^"]*"|'[^']*'|\S+)/.source;
  const byFile = new RegExp(`(?<=\\sfile\\s*=\\s*)${value}`).exec(opening);
  const found = byFile ?? new RegExp(`(?<=\\stitle=)${value}`).exec(opening);
  if (!found || block.file === path) return [];
  const isCaption = !byFile && found[0].replace(/^["']|["']$/g, "") !== block.file;
  if (isCaption) return [];
  const at = start + found.index;
  return [{ start: at, end: at + found[0].length, text: attributeValue(path) }];
}

/** The edits that turn some annotations of a block into paragraphs below it. */
export function annotationsToProse(
  source: string,
  block: Block,
  annotations: readonly Annotation[],
): Edit[] {
  if (annotations.length === 0) return [];
  const { end } = spanOf(block);
  const { gap } = layoutOf(source, block);
  const text = annotations.map((each) => gap + annotationText(source, block, each)).join("");
  const isFollowed = /^[^\n]*\n[ \t>]*[^\s>]/.test(source.slice(end));
  return [
    ...annotations.map((annotation) => removal(source, spanOf(annotation))),
    { start: end, end, text: text + (isFollowed ? gap.replace(/\r?\n[^\n]*$/, "") : "") },
  ];
}

/** The edit that removes a block, and leaves its comments and the text of its annotations in its place. */
export function removeBlock(source: string, block: Block): Edit {
  const span = spanOf(block);
  const taken = [
    readOpeningTag(source, block.node),
    block.fence.span,
    ...block.annotations.map(spanOf),
  ];
  const between = taken.reduce(
    (text, { start, end }) =>
      text.slice(0, start - span.start) + " ".repeat(end - start) + text.slice(end - span.start),
    source.slice(span.start, span.end),
  );
  const kept = [
    ...block.annotations.map((each) => ({
      at: spanOf(each).start,
      text: annotationText(source, block, each),
    })),
    ...[...between.matchAll(/\{\s*\/[*/].*?(?:\*\/|\n)\s*\}/gs)]
      .filter(([text]) => !/^\W*prettier-ignore\W*$/.test(text))
      .map(({ 0: text, index }) => ({ at: span.start + index, text })),
  ].sort((a, b) => a.at - b.at);
  if (kept.length === 0) return removal(source, span);
  return { ...span, text: kept.map(({ text }) => text).join(layoutOf(source, block).gap) };
}

/** The edit that sets what stands between an attribute's quotes. */
export function setValue(source: string, attribute: Span, text: string): Edit {
  const start = attribute.start + source.slice(attribute.start, attribute.end).search(/["']/) + 1;
  return { start, end: attribute.end - 1, text };
}

/** The edit that sets the number of a snippet's first line. */
export function setStartLine(source: string, block: SnippetBlock, line: number): Edit {
  if (block.startLineAttribute) return setValue(source, block.startLineAttribute, `${line}`);
  const afterName = spanOf(block).start + "<CodeSnippet".length;
  return { start: afterName, end: afterName, text: ` startLine="${line}"` };
}

/** The edit that sets the `@@ … @@` part of a hunk's header, or gives it one. */
export function setRanges(
  source: string,
  { fence, layout }: DiffBlock,
  index: number,
  text: string,
): Edit {
  const { header, body } = layout[index] as HunkLayout;
  const span = fence.lineSpan(header ?? body);
  const start = fence.toSource(span.start);
  if (header === undefined) {
    // The new line takes the ending of the line above, and the indentation of the one below.
    const top = lineStart(source, start);
    const above = lineStart(source, top - (source.endsWith("\r\n", top) ? 2 : 1));
    const ending = source.slice(lineEnd(source, above), nextLineStart(source, above));
    return { start, end: start, text: text + ending + source.slice(top, start) };
  }
  const line = fence.text.slice(span.start, span.end);
  const length = placeholderHeader.exec(line)?.[0].length ?? line.indexOf(" @@") + 3;
  return { start, end: start + length, text };
}

/** Where a block or an annotation is in the plan. */
function spanOf({ node: { position } }: Block | Annotation): Span {
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 };
}

/** Removes an element with the white space before it, so that no empty lines pile up. */
function removal(source: string, { start, end }: Span): Edit {
  const top = lineStart(source, start);
  const isAlone = /^[\s>]*$/.test(
    source.slice(top, start) + source.slice(end, lineEnd(source, end)),
  );
  if (!isAlone) return { start, end, text: "" };
  const next = nextLineStart(source, end);
  const emptyAbove = /(?<=\n)[ \t>]*\r?\n$/.exec(source.slice(Math.max(0, top - 200), top));
  const isEmptyBelow = /^[\s>]*$/.test(source.slice(next, lineEnd(source, next)));
  return {
    start: top - (emptyAbove && isEmptyBelow ? emptyAbove[0].length : 0),
    end: next,
    text: "",
  };
}

/** The start of each line of a block, and what separates two paragraphs beside it. */
function layoutOf(source: string, block: Block): { prefix: string; gap: string } {
  const { start } = spanOf(block);
  const ending = source.slice(lineEnd(source, start), nextLineStart(source, start));
  const prefix = source.slice(lineStart(source, start), start).replace(/[^\t>]/g, " ");
  return { prefix, gap: ending + prefix.trimEnd() + ending + prefix };
}

/** An annotation's own text, indented like its block. */
function annotationText(source: string, block: Block, annotation: Annotation): string {
  const from = readOpeningTag(source, annotation.node).end;
  const to = Math.max(from, source.lastIndexOf("</", spanOf(annotation).end - 1));
  const inner = source.slice(from, to);
  const [above = "", indent = ""] = /^(?:[ \t>]*\r?\n)+([ \t>]*)|^[ \t]*/.exec(inner) ?? [];
  const { prefix } = layoutOf(source, block);
  const text = inner.slice(above.length).replace(/(?:\r?\n[ \t>]*)+$/, "");
  // At the top level, MDX would take these words for the start of a script.
  return (
    indent.length > prefix.length ? text.replaceAll(`\n${indent}`, `\n${prefix}`) : text
  ).replace(
    /(?<=^|\n\r?\n)(?:i(?=mport\s)|e(?=xport\s))/g,
    (letter) => `&#${letter.charCodeAt(0)};`,
  );
}

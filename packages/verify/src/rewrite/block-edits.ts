import type { Edit } from "@plandiff/core";
import {
  type Annotation,
  attributeValue,
  type Block,
  lineEnd,
  lineStart,
  nextLineStart,
  readOpeningTag,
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
  const text = annotations.map((each) => gap + textOf(source, block, each)).join("");
  const isFollowed = /^[^\n]*\n[ \t>]*[^\s>]/.test(source.slice(end));
  return [
    ...annotations.map((annotation) => removal(source, spanOf(annotation))),
    { start: end, end, text: text + (isFollowed ? gap.replace(/\r?\n[^\n]*$/, "") : "") },
  ];
}

/** The edit that removes a block, and leaves the text of its annotations in its place. */
export function removeBlock(source: string, block: Block): Edit {
  const texts = block.annotations.map((annotation) => textOf(source, block, annotation));
  if (texts.length === 0) return removal(source, spanOf(block));
  return { ...spanOf(block), text: texts.join(layoutOf(source, block).gap) };
}

/** Where a block or an annotation is in the plan. */
export function spanOf({ node: { position } }: Block | Annotation): Span {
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
function textOf(source: string, block: Block, annotation: Annotation): string {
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

import type { Nodes } from "mdast";
import type { Element } from "../model.ts";
import { readOpeningTag } from "../source/opening-tag.ts";
import { lastAtMost, lineEnd, lineStart, type Span, spanOf } from "../source/span.ts";
import { childrenOf, isElement } from "../validate/nodes.ts";
import { isAscii } from "./ascii.ts";

// Where Sätteri and remark part ways. A needless doubt costs only time, so each is drawn wide.

/** A stray BOM, emphasis marks beside an astral character, and odd spaces after a tag. */
const oddCharacter = /\ufeff|[*_~][\ud800-\udbff]|[\udc00-\udfff][*_~]|[>}][ \t]?[^\S \t\r\n]/g;
const flowTypes = /^(?:paragraph|heading|code|list|blockquote|table|thematicBreak|mdx\w*Flow\w+)$/;

/** Whether Sätteri may read a text otherwise than remark does, whatever its tree. */
export function isDoubtfulText(source: string): boolean {
  // NUL, a second BOM, and TOML front matter.
  return source.includes("\0") || source.startsWith("\ufeff") || source.startsWith("+++");
}

/** Whether characters that the parsers class differently stand outside the fences of a tree. */
export function hasOddProse(source: string, fences: readonly Span[]): boolean {
  if (isAscii(source) && !source.includes("\f") && !source.includes("\v")) return false;
  const sorted = fences.toSorted((a, b) => a.start - b.start);
  const starts = sorted.map(({ start }) => start);
  for (const { index } of source.matchAll(oddCharacter)) {
    if (index >= (sorted[lastAtMost(starts, index)]?.end ?? 0)) return true;
  }
  return false;
}

/** Whether a node of Sätteri's is of a kind that remark may refuse, or read otherwise. */
export function isDoubtfulNode(source: string, node: Nodes, parent: Nodes): boolean {
  const { start, end } = spanOf(node);
  const raw = source.slice(start, end);
  // A closing tag inside one of the element's children, or past the end of its parent.
  const parentEnd = spanOf(parent).end;
  if (isElement(parent) && end > source.lastIndexOf("<", parentEnd - 1)) return true;
  if (isElement(node) && end > parentEnd) return true;
  const isOneLine = node.position?.start.line === node.position?.end.line;
  switch (node.type) {
    // Front matter with no end, or with one that only a single parser takes.
    case "thematicBreak":
      return start === 0;
    case "yaml":
      return !/^---\r?\n/.test(raw) || !raw.endsWith("\n---");
    case "definition":
    case "footnoteDefinition":
      return (
        parent.type !== "root" ||
        node.identifier === "" ||
        /[\r\n](?!\n| {4}\w)/.test(raw) ||
        childrenOf(node).some((child, index) => index > 0 || child.type !== "paragraph") ||
        !/^(?:\r?\n(?:\r?\n|\[|$)|$)/.test(source.slice(end, end + 4))
      );
    // An underlined heading, inside which Sätteri lets a tag stay open.
    case "heading":
      return !isOneLine;
    // Empty lines of a quote after a list make it loose in remark.
    case "blockquote":
      return (
        node.children.some((child) => child.type === "list") &&
        /(?:\r?\n[ \t>]*){2}(?:[\r\n]|$)/.test(raw)
      );
    // An item, or a task, that does not open with its text.
    case "listItem":
      return !/^\S+[ \t]+\S/.test(raw) || /^\S+\s+\[[\sxX]\][ \t]*(?:[\r\n{<]|$)/.test(raw);
    // An unclosed fence, or an info string with entities, escapes or unusual spaces.
    case "code":
      return (
        /[&\\]|[^\S \t]/.test(source.slice(start, lineEnd(source, start))) ||
        !/^[ \t>]*(?:`{3,}|~{3,})[ \t]*$/.test(raw.slice(lineStart(raw, raw.length))) ||
        isOneLine
      );
    // In remark, a brace that opens a line ends the paragraph, backticks or not.
    case "inlineCode":
      return !isOneLine && /[{<]|(?:im|ex)port/.test(raw);
    // Bare addresses end in different places, unless they stand well apart. So do runs of
    // emphasis marks that begin with an escaped one.
    case "text":
      return (
        (parent.type !== "link" && /www\.|:\/\/|\S@[\w-]+\./i.test(node.value)) ||
        /\\([*_~])\1/.test(source.slice(Math.max(0, start - 1), end + 1))
      );
    case "link":
      return !raw.startsWith("[") && !isPlainAddress(source, start, end);
    case "mdxFlowExpression":
    case "mdxTextExpression":
      return !isOneLine && !/(?:^|\n\r?\n)$/.test(source.slice(Math.max(0, start - 3), start));
    case "mdxJsxFlowElement":
    case "mdxJsxTextElement":
      return (
        isDoubtfulElement(source, node, isOneLine) ||
        (parent.type === "listItem" && node.children.some((child) => child.type === "list"))
      );
    default:
      return false;
  }
}

function isPlainAddress(source: string, start: number, end: number): boolean {
  return (
    /^[ \n(]?$/.test(source.charAt(start - 1)) &&
    /^https?:\/\/[a-z\d][a-z\d.:-]*(?:\/[\w./?=#%-]*)?$/.test(source.slice(start, end)) &&
    /^\)?[.,]?(?:[ \r\n]|$)/.test(source.slice(end, end + 3))
  );
}

/**
 * Sätteri drops a value after `name =` and an entity for a space after a tag, and lets tags reach
 * into and out of quotes and lists.
 */
function isDoubtfulElement(source: string, element: Element, isOneLine: boolean): boolean {
  const { start, end } = spanOf(element);
  const opening = source.slice(start, readOpeningTag(source, element).end);
  if (/\s=|=\s/.test(opening)) return true;
  if (source.startsWith("&", end)) return true;
  if (isOneLine) return false;
  if (element.position?.start.column !== 1 && /[\r\n]/.test(opening)) return true;
  if (element.type === "mdxJsxTextElement") return true;
  if (opening.length === end - start) return false;

  const prefixAt = (offset: number): string => source.slice(lineStart(source, offset), offset);
  const indent = prefixAt(start).replace(/[-*+\d.)]/g, " ");
  return (
    prefixAt(source.lastIndexOf("<", end - 1)) !== indent ||
    element.children.some(
      (child) => child.type === "list" && !prefixAt(spanOf(child).start).startsWith(indent),
    )
  );
}

/** Whether Sätteri took an element out of its paragraph, as a full MDX pipeline does. */
export function lostParagraph(node: Nodes): boolean {
  return (
    node.type === "mdxJsxFlowElement" &&
    node.name !== "Annotation" &&
    node.children.some((child) => !flowTypes.test(child.type))
  );
}

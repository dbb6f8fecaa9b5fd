import type { Nodes } from "mdast";
import type { Element } from "../source/element.ts";
import { readOpeningTag } from "../source/opening-tag.ts";
import { lineEnd, lineStart, spanOf } from "../source/span.ts";
import { childrenOf, isElement } from "../validate/nodes.ts";

// Where Sätteri and remark may find different blocks or problems. Differences in prose do not
// matter. A false positive only costs a slower parse, so these checks are broad.

const differingPatterns = [
  // Control characters, which also serve as masks, and a second byte order mark.
  /[^\P{Cc}\t\r\n]|\ufeff/u,
  // TOML front matter.
  /^\+\+\+/,
  // Unusual white space after a tag or an expression.
  /[>}][ \t]?[^\S \t\r\n]/,
];

/** Whether the parsers may disagree about a text, whatever its tree. */
export function textMayDiffer(source: string): boolean {
  return differingPatterns.some((pattern) => pattern.test(source));
}

/** Whether remark may refuse a node of Sätteri's tree, or read it differently. */
export function nodeMayDiffer(source: string, node: Nodes, parent: Nodes): boolean {
  const { start, end } = spanOf(node);
  const raw = source.slice(start, end);
  // A closing tag inside one of the element's children, or past the end of its parent.
  const parentEnd = spanOf(parent).end;
  if (isElement(parent) && end > source.lastIndexOf("<", parentEnd - 1)) return true;
  if (isElement(node) && end > parentEnd) return true;
  const isOneLine = node.position?.start.line === node.position?.end.line;
  switch (node.type) {
    // Front matter with no end, or with an end that only one parser accepts.
    case "thematicBreak":
      return start === 0;
    case "yaml":
      return !/^---\r?\n/.test(raw) || !raw.endsWith("\n---");
    // Only the plainest definitions end in the same place.
    case "definition":
    case "footnoteDefinition":
      return (
        parent.type !== "root" ||
        /[\r\n](?!\n| {4}\w)/.test(raw) ||
        childrenOf(node).some((child, index) => index > 0 || child.type !== "paragraph") ||
        !/^(?:\r?\n(?:\r?\n|\[|$)|$)/.test(source.slice(end, end + 4))
      );
    // An underlined heading, inside which Sätteri lets a tag stay open.
    case "heading":
      return !isOneLine;
    // A list item that does not open with its text.
    case "listItem":
      return !/^\S+[ \t]+\S/.test(raw);
    // An unclosed fence, or an info string with entities, escapes or unusual spaces.
    case "code":
      return (
        /[&\\]|[^\S \t]/.test(source.slice(start, lineEnd(source, start))) ||
        !/^[ \t>]*(?:`{3,}|~{3,})[ \t]*$/.test(raw.slice(lineStart(raw, raw.length))) ||
        isOneLine
      );
    // In remark, a brace or a tag that opens a line ends the paragraph, even between backticks.
    // And a bare address takes in a backtick that touches it.
    case "inlineCode":
      return (
        (!isOneLine && /[{<]|(?:im|ex)port/.test(raw)) ||
        /(?:www\.|:\/\/)[^\s`]*$/i.test(source.slice(spanOf(parent).start, start).slice(-2000))
      );
    case "link":
      return !raw.startsWith("[") && raw.includes("`");
    // Sätteri does not look for tags in an image's description.
    case "image":
    case "imageReference":
      return raw.includes("<");
    // A comment of several lines is safe only as a paragraph of its own.
    case "mdxTextExpression":
      return !isOneLine;
    case "mdxFlowExpression":
      return !isOneLine && !/(?:^|\n\r?\n)$/.test(source.slice(Math.max(0, start - 3), start));
    case "mdxJsxFlowElement":
    case "mdxJsxTextElement":
      return (
        elementMayDiffer(source, node, isOneLine) ||
        (parent.type === "listItem" && node.children.some((child) => child.type === "list"))
      );
    default:
      return false;
  }
}

/**
 * Sätteri drops a value after `name =`, and an entity for a space after a tag. It also lets tags
 * reach into and out of quotes and lists.
 */
function elementMayDiffer(source: string, element: Element, isOneLine: boolean): boolean {
  const { start, end } = spanOf(element);
  const opening = source.slice(start, readOpeningTag(source, element).end);
  if (/\s=|=\s/.test(opening) || source.startsWith("&", end)) return true;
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

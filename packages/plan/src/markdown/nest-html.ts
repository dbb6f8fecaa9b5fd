import type { RootContent } from "mdast";
import { type DefaultTreeAdapterTypes, parseFragment } from "parse5";
import type { Element } from "../source/element.ts";
import { lastAtMost } from "../source/span.ts";

type HtmlNode = DefaultTreeAdapterTypes.ChildNode;

const placeholder = "plandiff-node";
/** Deeper than a plan may nest, and shallow enough for the stack. */
const maxDepth = 250;

/**
 * Markdown keeps HTML as pieces of text between its other nodes. This parses the pieces as a browser
 * does, into the elements that MDX would give, with the other nodes inside them. Comments are left
 * out, and so is any node that a comment or an unfinished tag swallows.
 */
export function nestHtml(nodes: readonly RootContent[]): RootContent[] {
  let html = "";
  const starts = nodes.map((node) => {
    const start = html.length;
    html += node.type === "html" ? node.value : `<${placeholder}></${placeholder}>`;
    return start;
  });

  const convert = (parsed: HtmlNode, depth: number): RootContent[] => {
    if ("value" in parsed) return [{ type: "text", value: parsed.value }];
    if (!("tagName" in parsed) || depth > maxDepth) return [];
    // A placeholder is known by its offset, so an author cannot forge one.
    const offset = parsed.sourceCodeLocation?.startOffset ?? -1;
    const origin = nodes[lastAtMost(starts, offset)];
    if (origin && origin.type !== "html") return [origin];
    const { childNodes } = "content" in parsed ? parsed.content : parsed;
    const element = {
      type: "mdxJsxFlowElement",
      name: parsed.tagName,
      attributes: parsed.attrs.map(({ name, value }) => ({ type: "mdxJsxAttribute", name, value })),
      children: childNodes.flatMap((child) => convert(child, depth + 1)),
      position: origin?.position,
    };
    return [element as Element];
  };
  const { childNodes } = parseFragment(html, { sourceCodeLocationInfo: true });
  return childNodes.flatMap((child) => convert(child, 0));
}

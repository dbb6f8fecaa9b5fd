import { strippedTags } from "@plandiff/plan";
import type { Nodes, PhrasingContent, RootContent } from "mdast";
import type { MdxJsxFlowElement, MdxJsxTextElement } from "mdast-util-mdx";
import { html, inlineCode, text } from "./nodes.ts";

/** An HTML tag or a component in a plan. */
export type Element = MdxJsxFlowElement | MdxJsxTextElement;

/** What a plan's references lead to. */
export interface References {
  /** The address of each link definition, by its identifier. */
  links: Map<string, string>;
  /** The label to write for each footnote, by its identifier. */
  footnotes: Map<string, string>;
}

const inlineTags = new Set("b del em i ins kbd q s samp strike strong sub sup var".split(" "));

/** Whether a node is an element, in flow or in text. */
export function isElement(node: Nodes): node is Element {
  return node.type === "mdxJsxFlowElement" || node.type === "mdxJsxTextElement";
}

/** An attribute's value, which is empty for a bare attribute. */
export function attribute({ attributes }: Element, name: string): string | undefined {
  const found = attributes.find((item) => "name" in item && item.name.toLowerCase() === name);
  return found && (typeof found.value === "string" ? found.value : "");
}

/** The text of a node, without its markup and comments. */
export function textOf(node: Nodes): string {
  if ("children" in node) return node.children.map(textOf).join("");
  return ["text", "inlineCode", "code"].includes(node.type) && "value" in node ? node.value : "";
}

/** Turns nodes into inline Markdown. The only HTML in it is bare tags, each of which is closed. */
export function toInline(nodes: readonly RootContent[], references: References): PhrasingContent[] {
  const result: PhrasingContent[] = [];
  for (const node of nodes.flatMap((each) => convert(each, references))) {
    const last = result.at(-1);
    // Escaping looks at one text at a time, and two code spans in a row would run together.
    if (last?.type === node.type && (last.type === "text" || last.type === "inlineCode")) {
      last.value += textOf(node);
    } else {
      result.push(node);
    }
  }
  return result;
}

function convert(node: RootContent, references: References): PhrasingContent[] {
  const children = "children" in node ? toInline(node.children, references) : [];
  switch (node.type) {
    case "text":
    case "html":
      return [text(node.value)];
    case "code":
    case "inlineCode":
      return inlineCode(node.value);
    case "break":
      return [html("<br>")];
    case "emphasis":
    case "strong":
    case "delete":
      return children.length > 0 ? [{ type: node.type, children }] : [];
    case "link":
      return link(node.url, children);
    case "linkReference":
      return link(references.links.get(node.identifier), children);
    case "image":
      return image(node.url, node.alt);
    case "imageReference":
      return image(references.links.get(node.identifier), node.alt);
    case "footnoteReference":
      return [{ type: node.type, identifier: references.footnotes.get(node.identifier) ?? "" }];
    default:
      return isElement(node) ? inlineTag(node, children) : children;
  }
}

function inlineTag(element: Element, children: PhrasingContent[]): PhrasingContent[] {
  const name = element.name ?? "";
  if (strippedTags.includes(name)) return [];
  if (name === "br") return [html("<br>"), ...children];
  if (name === "a") return link(attribute(element, "href"), children);
  if (name === "img") return image(attribute(element, "src"), attribute(element, "alt"));
  if (name === "code" || name === "tt") return inlineCode(textOf(element));
  return inlineTags.has(name) ? [html(`<${name}>`), ...children, html(`</${name}>`)] : children;
}

function link(address: string | undefined, content: PhrasingContent[]): PhrasingContent[] {
  // Markdown has no link inside a link.
  const children = content.flatMap((node) => (node.type === "link" ? node.children : [node]));
  if (!address || /^(?!https?:|mailto:)[^/?#]*:/i.test(address)) return children;
  return [
    { type: "link", url: address.replace(/[\s\p{Cc}<>`|\\]/gu, encodeURIComponent), children },
  ];
}

/** As on a standalone page, an image is a link. It could otherwise be a picture of a diff. */
function image(address: string | undefined, alt: string | null | undefined): PhrasingContent[] {
  return link(address, [text(alt || "Image")]);
}

import { quote } from "@plandiff/core";
import type { Nodes } from "mdast";
import type { MdxJsxAttribute } from "mdast-util-mdx";
import { type Document, report } from "../source/document.ts";
import type { Element } from "../source/element.ts";
import type { OpeningTag } from "../source/opening-tag.ts";
import { describeNode, isElement, isHtmlTag } from "./nodes.ts";

// These are allow-lists, because HTML has many ways to hide content and keeps gaining more.

const visibleTags = new Set(
  `a article aside b blockquote center dd details div dl dt em fieldset figcaption figure footer
  header i li main nav ol p section span strong summary table tbody td tfoot th thead tr u
  ul`.split(/\s+/),
);

const harmlessAttributes = new Set(
  `align aria-describedby aria-label aria-labelledby class classname colspan dir href id label lang
  name open role rowspan scope slot start title valign`.split(/\s+/),
);

const themeDeclaration = /(?<=^|;)\s*--plandiff-[\w-]+\s*:[^;{}]*;?/g;
const themeEntry = /["']--plandiff-[\w-]+["']\s*:\s*(?:"[^"\\;]*"|'[^'\\;]*'|\d+)/g;

/**
 * If a page may not show what is inside a node, names the node for a message. A host's own
 * components and node types are trusted, since only the host knows what they render.
 */
export function describeIfHiding(node: Nodes): string | undefined {
  // A page drops a footnote that nothing refers to, and moves any other to its end.
  if (node.type === "footnoteDefinition") return "a footnote";
  if (!isElement(node) || !isHtmlTag(node)) return undefined;
  const name = node.name ?? "";
  const isCustomElement = name.includes("-");
  if (!isCustomElement && !visibleTags.has(name)) return describeNode(node);
  for (const attribute of node.attributes) {
    if (attribute.type !== "mdxJsxAttribute") return `${describeNode(node)} with a spread`;
    if (!isHarmless(attribute)) {
      return `${describeNode(node)} with the attribute ${quote(attribute.name)}`;
    }
  }
  return undefined;
}

function isHarmless({ name, value }: MdxJsxAttribute): boolean {
  const key = name.toLowerCase();
  if (key === "style") return setsOnlyTheme(value ?? "");
  return harmlessAttributes.has(key) || key.startsWith("data-");
}

/** Whether a `style`, written as CSS or as an object, sets nothing but `--plandiff-*` properties. */
function setsOnlyTheme(style: NonNullable<MdxJsxAttribute["value"]>): boolean {
  if (typeof style === "string") return style.replace(themeDeclaration, "").trim() === "";
  return /^[\s{},]*$/.test(style.value.replace(themeEntry, ""));
}

/** Reports a block that a reviewer may never see. `container` comes from `describeIfHiding`. */
export function reportHiddenBlock(
  document: Document,
  block: Element,
  tag: OpeningTag,
  container: string,
): void {
  report(document, tag, {
    rule: "hidden-block",
    message: `Found ${describeNode(block)} inside ${container}, expected it where every page is sure to show it`,
    hint: "Move it into the plan's text. It can also be in a list, a quote, or a plain `<div>` or `<details>`.",
  });
}

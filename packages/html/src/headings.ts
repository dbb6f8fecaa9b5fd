import { revealHidden } from "@plandiff/core";
import GithubSlugger, { slug } from "github-slugger";
import type { Element, Root } from "hast";
import { toString as textOf } from "hast-util-to-string";
import { directionOf } from "./direction.ts";
import { eachElement } from "./each-element.ts";
import { element, isBlank } from "./element.ts";

/**
 * Returns the page's one `h1`, which is taken out of the content if that opens with it. The other
 * headings get an anchor, and levels that run down from `h2` without a gap.
 */
export function arrangeHeadings(content: Root, title: string | undefined): Element {
  const slugger = new GithubSlugger();
  eachElement(content, ({ properties: { id } }) => {
    if (typeof id === "string") slugger.slug(id, true);
  });
  const idFor = (heading: Element): string =>
    slugger.slug(slug(textOf(heading).trim()) || "section");

  const first = takeTitle(content, title) ?? element("h1", {}, withInlineCode(title ?? "Plan"));
  first.properties.id = idFor(first);
  if (directionOf(textOf(first)) === "rtl") first.properties.dir ??= "rtl";

  let open: number[] = [];
  eachElement(content, (node) => {
    if (!/^h[1-6]$/.test(node.tagName)) return;
    if (node.properties.id) return;
    if (!textOf(node).trim()) {
      node.tagName = "div";
      return;
    }
    const depth = Number(node.tagName[1]);
    open = [...open.filter((outer) => outer < depth), depth];
    node.tagName = `h${Math.min(open.length + 1, 6)}`;
    const id = idFor(node);
    node.properties.id = id;
    node.children.push(
      element("a", { className: ["plan-anchor"], href: `#${id}`, ariaLabel: "Link to section" }),
    );
  });
  return first;
}

/** Front matter holds no Markdown, but authors put names between backticks there all the same. */
function withInlineCode(title: string): (Element | string)[] {
  return title
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? element("code", {}, [revealHidden(part)]) : part));
}

function takeTitle(content: Root, title: string | undefined): Element | undefined {
  const index = content.children.findIndex((node) => !isBlank(node));
  const first = content.children[index];
  if (first?.type !== "element" || first.tagName !== "h1") return undefined;
  const text = textOf(first).trim();
  // A title cannot hold markup, so it may be the same heading with or without the backticks.
  const same = title === undefined || text === title || text === title.replaceAll("`", "");
  if (!text || !same) return undefined;
  content.children.splice(index, 1);
  return first;
}

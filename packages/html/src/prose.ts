import { revealHidden } from "@plandiff/core";
import type { Element, ElementContent, Root, RootContent } from "hast";
import { toString as textOf } from "hast-util-to-string";
import rehypeGithubAlert from "rehype-github-alert";
import { setDirections } from "./direction.ts";
import { element, isBlank } from "./element.ts";
import { printable } from "./printable.ts";

const blockTag =
  /^(?:blockquote|caption|d[dlt]|details|div|figcaption|figure|h[1-6r]|li|[ou]l|p|pre|section|summary|table|tbody|t[dhr]|tfoot|thead)$/;

/** Makes sanitised prose valid, accessible and free of anything that a browser would fetch. */
export function cleanUpProse(content: Root): void {
  content.children = cleanUpAll(content.children as ElementContent[], []);
  // After that, since it looks for the LF that ends `[!NOTE]`, and brings classes and icons of its own.
  content.children = content.children.flatMap(renderAlert);
  setDirections(content);
}

/** Only a top-level quote can be an alert. Running the plugin on the whole tree would be slow. */
function renderAlert(node: RootContent): RootContent[] {
  const root: Root = { type: "root", children: [node] };
  if (node.type === "element" && node.tagName === "blockquote") rehypeGithubAlert()(root);
  return root.children;
}

function cleanUpAll(nodes: ElementContent[], ancestors: Element[]): ElementContent[] {
  return nodes.flatMap((node) => cleanUp(node, ancestors));
}

function cleanUp(node: ElementContent, ancestors: Element[]): ElementContent | ElementContent[] {
  const inside = (tagName: string): boolean => ancestors.some((item) => item.tagName === tagName);
  if (node.type === "text") {
    const value = printable(node.value);
    return { ...node, value: inside("code") || inside("pre") ? revealHidden(value) : value };
  }
  if (node.type !== "element") return [];
  const isComponent = /^[A-Z]/.test(node.tagName);
  if (!isComponent) {
    for (const [name, value] of Object.entries(node.properties)) {
      if (typeof value === "string") node.properties[name] = printable(value);
    }
  }
  node.children = cleanUpAll(node.children, [...ancestors, node]);

  switch (node.tagName) {
    case "p":
      return moveBlocksOutOf(node);
    case "img":
      return image(node, inside("a"));
    case "table":
      return element(
        "div",
        { className: ["plan-table"], tabIndex: 0, role: "group", ariaLabel: "Table" },
        [node],
      );
    case "th":
      // A Markdown table has to have a header row, even where a column has no name.
      return node.children.every(isBlank) ? { ...node, tagName: "td" } : node;
    case "pre":
      return element("pre", { className: ["plandiff-code"], tabIndex: 0 }, node.children);
    case "input":
      return element("input", { ...node.properties, ariaLabel: taskLabel(ancestors.at(-1)) });
    default:
      return node;
  }
}

/** MDX puts a one-line `<summary>` or `<tr>` inside a paragraph, where HTML does not allow it. */
function moveBlocksOutOf(paragraph: Element): ElementContent[] {
  const parts: Element[] = [];
  let run: ElementContent[] = [];
  const endRun = (): void => {
    if (!run.every(isBlank)) parts.push({ ...paragraph, children: run });
    run = [];
  };
  for (const child of paragraph.children) {
    if (child.type === "element" && blockTag.test(child.tagName)) {
      endRun();
      parts.push(child);
    } else {
      run.push(child);
    }
  }
  endRun();
  return parts;
}

/** An image that would have to be fetched becomes a link to it. */
function image(node: Element, insideLink: boolean): Element {
  const src = String(node.properties.src ?? "");
  const alt = String(node.properties.alt ?? "");
  if (/^data:image\//i.test(src)) return element("img", { ...node.properties, alt });
  if (!src || src.startsWith("data:")) return element("span", {}, [alt]);
  if (insideLink) return element("span", {}, [alt || src]);
  return element("a", { href: src, title: node.properties.title }, [alt || src]);
}

function taskLabel(item: Element | undefined): string {
  const own = (item?.children ?? []).filter(
    (child) => child.type !== "element" || !blockTag.test(child.tagName),
  );
  return printable(own.map(textOf).join("")).trim() || "Task";
}

import type { Element, ElementContent, Properties, RootContent } from "hast";

/** Makes a hast element. A string child is text. */
export function element(
  tagName: string,
  properties: Properties,
  children: (ElementContent | string)[] = [],
): Element {
  return {
    type: "element",
    tagName,
    properties,
    children: children.map((child) =>
      typeof child === "string" ? { type: "text", value: child } : child,
    ),
  };
}

/** Whether a node is nothing but white space. */
export function isBlank(node: RootContent): boolean {
  return node.type === "text" && node.value.trim() === "";
}

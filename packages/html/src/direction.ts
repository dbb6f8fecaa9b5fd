import type { Element, ElementContent, Root } from "hast";

type Direction = "ltr" | "rtl";

const rightToLeft =
  /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}\p{sc=Hanifi_Rohingya}]/u;
const textBlock =
  /^(?:blockquote|caption|d[dlt]|details|div|figcaption|h[1-6]|li|[ou]l|p|summary|table|t[dh])$/;
const code = /^(?:code|kbd|pre|samp)$/;

/**
 * The direction of a text, if it has words. It runs right to left if its first word does, or most
 * of them. `dir="auto"` asks only the first, which in a plan is often a name such as Redis.
 */
export function directionOf(text: string): Direction | undefined {
  const words = text.match(/\p{L}[\p{L}\p{M}]*/gu);
  if (!words) return undefined;
  const count = words.filter((word) => rightToLeft.test(word)).length;
  return rightToLeft.test(words[0]) || count > words.length / 2 ? "rtl" : "ltr";
}

/** Sets `dir` on each block of prose that runs against the one around it. An author's `dir` stays. */
export function setDirections(content: Root): void {
  for (const node of content.children) {
    if (node.type === "element" && hasRightToLeft(node)) setDirection(node, "ltr", false);
  }
}

function hasRightToLeft(node: ElementContent): boolean {
  if (node.type === "element") return node.children.some(hasRightToLeft);
  return node.type === "text" && rightToLeft.test(node.value);
}

function setDirection(node: Element, inherited: Direction, isAuthored: boolean): void {
  // A diff runs left to right wherever it is, and each of its annotations starts afresh.
  const isDiff = node.tagName === "Block";
  const authored = !isDiff && (isAuthored || node.properties.dir !== undefined);
  let direction = isDiff ? "ltr" : inherited;
  if (!authored && textBlock.test(node.tagName)) {
    direction = directionOf(proseOf(node)) ?? inherited;
    if (direction !== inherited) node.properties.dir = direction;
  }
  // An annotation's own element is dropped when it is rendered, so only what it holds can carry `dir`.
  const children = isDiff ? elementsOf(node).flatMap(elementsOf) : elementsOf(node);
  for (const child of children) setDirection(child, direction, authored);
}

function elementsOf({ children }: Element): Element[] {
  return children.filter((child) => child.type === "element");
}

function proseOf(node: ElementContent): string {
  if (node.type !== "element") return node.type === "text" ? node.value : "";
  const isProse = node.tagName !== "Block" && !code.test(node.tagName) && !isAlertTitle(node);
  return isProse ? node.children.map(proseOf).join(" ") : "";
}

/** An alert's title is always English. */
function isAlertTitle({ properties: { className } }: Element): boolean {
  return String(className).includes("markdown-alert-title");
}

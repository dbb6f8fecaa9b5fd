import type { Element, Parents } from "hast";

/**
 * Visits the elements of a tree in order. If `visit` returns `"skip"`, the children are skipped.
 * This replaces unist-util-visit, which takes quadratic time on a long list of children.
 */
export function eachElement(parent: Parents, visit: (node: Element) => unknown): void {
  for (const child of parent.children) {
    if (child.type === "element" && visit(child) !== "skip") eachElement(child, visit);
  }
}

import type { Element, Parents } from "hast";

/**
 * Visits the elements of a tree in order, but not those inside one that is answered with `"skip"`.
 * unist-util-visit searches a parent for each child's index, which is quadratic in a long plan.
 */
export function eachElement(parent: Parents, visit: (node: Element) => unknown): void {
  for (const child of parent.children) {
    if (child.type === "element" && visit(child) !== "skip") eachElement(child, visit);
  }
}

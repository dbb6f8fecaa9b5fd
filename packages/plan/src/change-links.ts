import type { Nodes } from "mdast";
import type { Plan } from "./model.ts";
import { childrenOf, isElement } from "./validate/nodes.ts";

/** Changes the address of each link in a plan's tree, in place. Its source stays as it is. */
export function changeLinks({ tree }: Plan, change: (address: string) => string): void {
  const visit = (node: Nodes): void => {
    if (node.type === "link" || node.type === "definition") node.url = change(node.url);
    if (isElement(node) && node.name === "a") {
      for (const item of node.attributes) {
        const isHref = "name" in item && item.name.toLowerCase() === "href";
        if (isHref && typeof item.value === "string") item.value = change(item.value);
      }
    }
    childrenOf(node).forEach(visit);
  };
  visit(tree);
}

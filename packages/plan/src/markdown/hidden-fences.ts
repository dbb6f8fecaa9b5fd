import type { Code, Nodes, Root, RootContent } from "mdast";
import { isPlanFence } from "../source/fence-info.ts";
import { childrenOf } from "../validate/nodes.ts";
import { describeIfHiding } from "../validate/visibility.ts";
import { nestHtml } from "./nest-html.ts";

/** The containers whose end also closes most tags that were left open in them. */
const containerTags: Partial<Record<Nodes["type"], string>> = {
  paragraph: "p",
  heading: "h2",
  tableCell: "p",
  blockquote: "blockquote",
  list: "ul",
  listItem: "li",
};

/** Tags that hide nothing in a sentence: GitHub shows them as text, or unwraps them. */
const harmlessInProse = /^<\/?(?:iframe|object|script|style|textarea|title)\b/i;

/**
 * Names what may hide each diff or list that a reader of the rendered file may not see. A tag or a
 * comment that is left open reaches past its own paragraph or list, so this reads all the HTML at
 * once.
 */
export function findHiddenFences(tree: Root): Map<Code, string> {
  const pieces = htmlAndFences(tree);
  const hidden = new Map<Code, string>();
  if (pieces.every((piece) => piece.type !== "html" || !piece.position)) return hidden;

  for (const fence of pieces.filter(isPlanFence)) hidden.set(fence, "an HTML comment or raw text");
  const visit = (node: Nodes, hiddenBy?: string): void => {
    if (node.type === "code" && hiddenBy) hidden.set(node, hiddenBy);
    else if (node.type === "code") hidden.delete(node);
    for (const child of childrenOf(node)) visit(child, hiddenBy ?? describeIfHiding(node));
  };
  for (const node of nestHtml(pieces)) visit(node);
  return hidden;
}

function htmlAndFences(node: Nodes, isInProse = false): RootContent[] {
  if (node.type === "html") return isInProse && harmlessInProse.test(node.value) ? [] : [node];
  if (isPlanFence(node)) return [node];
  const inside = childrenOf(node).flatMap((child) =>
    htmlAndFences(child, isInProse || holdsProse(node)),
  );
  const tag = containerTags[node.type];
  if (!tag || inside.length === 0) return inside;
  return [{ type: "html", value: `<${tag}>` }, ...inside, { type: "html", value: `</${tag}>` }];
}

/** Whether a node's children are inline content. */
export function holdsProse({ type }: Nodes): boolean {
  return type === "paragraph" || type === "heading" || type === "tableCell";
}

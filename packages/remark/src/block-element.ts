import { viewLists, viewPlan } from "@plandiff/highlight";
import type { Annotation, Block, Plan } from "@plandiff/plan";
import type { MdxJsxFlowElement } from "mdast-util-mdx";

type Written = Block["node"];

/** Each block and list of a plan as it was written, and the element that takes its place. */
export function blockElements(plan: Plan): [Written, MdxJsxFlowElement][] {
  return [
    ...viewPlan(plan).map(({ block, view }) => replacement(block.node, view, block.annotations)),
    ...viewLists(plan).map(({ list, view }) => replacement(list.node, view, [])),
  ];
}

/**
 * A block as the components take it. The view is one JSON string, which MDX compiles twice as fast
 * as an object literal. Annotation bodies stay Markdown, so that the host's plugins still see them.
 */
function replacement(
  node: Written,
  view: object,
  annotations: Annotation[],
): [Written, MdxJsxFlowElement] {
  const element: MdxJsxFlowElement = {
    type: "mdxJsxFlowElement",
    name: node.name,
    attributes: [{ type: "mdxJsxAttribute", name: "model", value: JSON.stringify(view) }],
    children: annotations.map(annotationSlot),
  };
  return [node, element];
}

/** Astro hands a `slot` to the component as a prop, and plain MDX as a child. */
function annotationSlot({ body }: Annotation, index: number): MdxJsxFlowElement {
  return {
    type: "mdxJsxFlowElement",
    name: "div",
    attributes: [{ type: "mdxJsxAttribute", name: "slot", value: `note${index}` }],
    children: body as MdxJsxFlowElement["children"],
  };
}

import type { BlockView } from "@plandiff/highlight";
import type { Annotation } from "@plandiff/plan";
import type { MdxJsxFlowElement } from "mdast-util-mdx";

/**
 * A block as the components take it. The view is one JSON string, which MDX compiles twice as fast
 * as an object literal. Annotation bodies stay Markdown, so that the host's plugins still see them.
 */
export function blockElement({ block, view }: BlockView): MdxJsxFlowElement {
  return {
    type: "mdxJsxFlowElement",
    name: block.node.name,
    attributes: [{ type: "mdxJsxAttribute", name: "model", value: JSON.stringify(view) }],
    children: block.annotations.map(annotationSlot),
  };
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

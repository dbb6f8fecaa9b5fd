import type { DiffView, SnippetView } from "@plandiff/core";
import { viewDiff, viewSnippet } from "@plandiff/highlight";
import type { Annotation, Block, Plan } from "@plandiff/plan";
import type { PhrasingContent, RootContent } from "mdast";
import type { MdxJsxFlowElement } from "mdast-util-mdx";

/** Rewrites each block's element, in its tree, to the one that `blockElement` gives. */
export function embedViews(plan: Plan): void {
  for (const block of plan.blocks) Object.assign(block.node, blockElement(block, plan.revision));
}

/**
 * A block as the components take it. The view is one JSON string, which MDX compiles twice as fast
 * as an object literal. Annotation bodies stay Markdown, so that the host's plugins still see them.
 */
export function blockElement(block: Block, revision: string): MdxJsxFlowElement {
  return {
    type: "mdxJsxFlowElement",
    name: block.node.name,
    attributes: [
      { type: "mdxJsxAttribute", name: "model", value: JSON.stringify(viewOf(block, revision)) },
    ],
    children: block.annotations.map(noteSlot),
  };
}

function viewOf(block: Block, revision: string): DiffView | SnippetView {
  const annotations = block.annotations.map(({ side, start, end }) => ({ side, start, end }));
  return block.type === "diff"
    ? viewDiff(block.diff, { ...block, revision, annotations })
    : viewSnippet(block.lines, { ...block, annotations });
}

/** Astro hands a `slot` to the component as a prop, and plain MDX as a child. */
function noteSlot({ body }: Annotation, index: number): MdxJsxFlowElement {
  const children = isInline(body) ? [{ type: "paragraph", children: body }] : body;
  return {
    type: "mdxJsxFlowElement",
    name: "div",
    attributes: [{ type: "mdxJsxAttribute", name: "slot", value: `note${index}` }],
    children: children as MdxJsxFlowElement["children"],
  };
}

const inlineTypes =
  /^(?:text|inlineCode|emphasis|strong|delete|link|linkReference|image|mdxJsxTextElement)$/;

/** The body of a one-line annotation has no paragraph around it. */
function isInline(body: readonly RootContent[]): body is PhrasingContent[] {
  return body.some((node) => inlineTypes.test(node.type));
}

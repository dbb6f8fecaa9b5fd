import type { MdxJsxFlowElement, MdxJsxTextElement } from "mdast-util-mdx";

/** A JSX element in an MDX tree. */
export type Element = MdxJsxFlowElement | MdxJsxTextElement;

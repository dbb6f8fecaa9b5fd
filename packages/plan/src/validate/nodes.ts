import type { Nodes, RootContent } from "mdast";
import type { Element } from "../source/element.ts";
import { readOpeningTag } from "../source/opening-tag.ts";
import { type Span, spanOf } from "../source/span.ts";

/** The components that plandiff provides. */
export const componentNames = ["CodeDiff", "CodeSnippet", "FileChanges", "Annotation"];

/** Whether a node is a JSX element, in flow or in text. */
export function isElement(node: Nodes): node is Element {
  return node.type === "mdxJsxFlowElement" || node.type === "mdxJsxTextElement";
}

/** Whether an element is an HTML tag, as opposed to a component. JSX tells them apart by case. */
export function isHtmlTag(element: Element): boolean {
  return /^[a-z][^.]*$/.test(element.name ?? "");
}

/** Whether a node is an expression in braces. */
export function isExpression(
  node: Nodes,
): node is Extract<Nodes, { type: `mdx${"Flow" | "Text"}Expression` }> {
  return node.type === "mdxFlowExpression" || node.type === "mdxTextExpression";
}

/** Whether a node is an expression that holds nothing but comments. */
export function isComment(node: Nodes): boolean {
  return isExpression(node) && node.value.replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, "").trim() === "";
}

/** A node's children, if it has any. */
export function childrenOf(node: Nodes): readonly RootContent[] {
  return "children" in node ? node.children : [];
}

/** The span to report for a node. For an element, this is its opening tag. */
export function placeOf(source: string, node: Nodes): Span {
  return isElement(node) ? readOpeningTag(source, node) : spanOf(node);
}

const nouns: Partial<Record<Nodes["type"], string>> = {
  paragraph: "prose",
  heading: "a heading",
  list: "a list",
  blockquote: "a block quote",
  table: "a table",
  thematicBreak: "a horizontal rule",
  code: "a second fence",
  mdxFlowExpression: "an expression",
  mdxTextExpression: "an expression",
  definition: "a link definition",
  footnoteDefinition: "a footnote",
};

/** Names a node for an error message. */
export function describeNode(node: Nodes): string {
  if (isElement(node) && node.data?.markdownFence)
    return node.name === "FileChanges" ? "a list of files" : "a diff fence";
  return isElement(node) ? `\`<${node.name ?? ""}>\`` : (nouns[node.type] ?? "prose");
}

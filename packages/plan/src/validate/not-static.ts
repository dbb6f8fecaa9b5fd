import type { Nodes } from "mdast";
import { type Document, report } from "../source/document.ts";
import type { Element } from "../source/element.ts";
import { readOpeningTag } from "../source/opening-tag.ts";
import type { Span } from "../source/span.ts";
import {
  childrenOf,
  componentNames,
  describeNode,
  isComment,
  isElement,
  isExpression,
  isHtmlTag,
  placeOf,
} from "./nodes.ts";

/** Reports imports, expressions and unknown components, since a standalone page runs no code. */
export function checkStatic(document: Document, tree: Nodes): void {
  // Do not report a node that another rule has already reported.
  const refused = new Set(document.problems.map((problem) => problem.place.start.offset));
  const refuse = (span: Span, found: string, hint: string): void => {
    if (refused.has(span.start)) return;
    report(document, span, {
      rule: "not-static",
      message: `Found ${found}, expected only Markdown, HTML and plandiff's components in a standalone page, which runs no code`,
      hint,
    });
  };
  const checkAttributes = (element: Element): void => {
    for (const [index, attribute] of element.attributes.entries()) {
      if (attribute.type === "mdxJsxAttribute" && typeof (attribute.value ?? "") === "string")
        continue;
      const tag = readOpeningTag(document.source, element);
      refuse(
        tag.attributes[index] ?? tag,
        "an expression as an attribute",
        "Write the value in quotes.",
      );
    }
  };

  const visit = (node: Nodes): void => {
    if (node.type === "mdxjsEsm") {
      refuse(
        placeOf(document.source, node),
        "an import or export",
        "plandiff's components need no import.",
      );
    } else if (isExpression(node) && !isComment(node)) {
      refuse(
        placeOf(document.source, node),
        "an expression",
        "For a literal brace, write `\\{` or use inline code.",
      );
    } else if (isElement(node) && isHtmlTag(node)) {
      checkAttributes(node);
    } else if (isElement(node) && node.name !== null && !componentNames.includes(node.name)) {
      const hint = "Write it as Markdown, or build the plan in a site that has this component.";
      refuse(placeOf(document.source, node), `the component ${describeNode(node)}`, hint);
    }
    for (const child of childrenOf(node)) visit(child);
  };
  visit(tree);
}

import type { Nodes } from "mdast";
import { type Document, report } from "../source/document.ts";
import { childrenOf, describeNode, isElement, placeOf } from "./nodes.ts";

const blockNames = ["CodeDiff", "CodeSnippet"];
const stringLiteral = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`/gs;

/**
 * Reports an element such as `<Codediff>`, whose diff would otherwise go unchecked, unless the page
 * brings a component of that name. Tells whether it did.
 */
export function checkMiscasedName(document: Document, tree: Nodes, node: Nodes): boolean {
  const written = (isElement(node) && node.name) || "";
  const meant = blockNames.find((name) => name.toLowerCase() === written.toLowerCase());
  if (!meant || meant === written || isInModuleCode(tree, written)) return false;
  report(document, placeOf(document.source, node), {
    rule: "unknown-component",
    message: `Found ${describeNode(node)}, expected \`<${meant}>\`: a component's name is case-sensitive`,
    hint: `Did you mean \`<${meant}>\`? Change the closing tag too.`,
  });
  return true;
}

// Not every parser gives a syntax tree for an import or export.
function isInModuleCode(tree: Nodes, name: string): boolean {
  const binding = new RegExp(`(?<![\\w$.])${name}(?![\\w$]|\\s+as\\b)`);
  return childrenOf(tree).some(
    (node) => node.type === "mdxjsEsm" && binding.test(node.value.replace(stringLiteral, "")),
  );
}

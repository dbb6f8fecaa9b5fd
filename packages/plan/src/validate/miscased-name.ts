import type { Nodes } from "mdast";
import { type Document, report } from "../source/document.ts";
import { childrenOf, describeNode, isElement, placeOf } from "./nodes.ts";

const blockNames = ["CodeDiff", "CodeSnippet", "FileChanges"];
const stringLiteral = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`/gs;

/**
 * Reports an element such as `<Codediff>`, whose diff would otherwise go unchecked. A component
 * that the document imports or defines under that name is allowed. Returns whether it reported one.
 */
export function checkMiscasedName(document: Document, tree: Nodes, node: Nodes): boolean {
  const written = (isElement(node) && node.name) || "";
  const intended = blockNames.find((name) => name.toLowerCase() === written.toLowerCase());
  if (!intended || intended === written || isInModuleCode(tree, written)) return false;
  report(document, placeOf(document.source, node), {
    rule: "unknown-component",
    message: `Found ${describeNode(node)}, expected \`<${intended}>\`: a component's name is case-sensitive`,
    hint: `Did you mean \`<${intended}>\`? Change the closing tag too.`,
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

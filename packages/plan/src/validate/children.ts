import type { Code, Nodes } from "mdast";
import { type Document, report } from "../source/document.ts";
import type { Element } from "../source/element.ts";
import type { OpeningTag } from "../source/opening-tag.ts";
import { type Span, spanOf } from "../source/span.ts";
import { childrenOf, describeNode, isComment, isElement, isExpression, placeOf } from "./nodes.ts";

/** What a CodeDiff, a CodeSnippet or a FileChanges holds. */
export interface Children {
  code?: Code;
  annotations: Element[];
  /** Children that are not allowed here. They may contain more plandiff components. */
  others: Nodes[];
}

const languages: Record<string, string> = { CodeDiff: "diff", FileChanges: "files" };

/**
 * Separates an element's fence from its annotations, and reports a missing fence or any other
 * child.
 */
export function readChildren(
  document: Document,
  element: Element,
  tag: OpeningTag,
  brokenFences: readonly Span[],
): Children {
  const fences = element.children.filter((child) => child.type === "code");
  const language = languages[element.name ?? ""];
  const isList = element.name === "FileChanges";
  const code =
    fences.find((fence) => language && fence.lang?.toLowerCase() === language) ?? fences[0];
  const children: Children = { code, annotations: [], others: [] };
  const unexpected: Nodes[] = [];

  /** Records the node, and returns whether it is an allowed child. */
  const accept = (node: Nodes): boolean => {
    if (isElement(node) && node.name === "Annotation" && !isList) {
      children.annotations.push(node);
      return true;
    }
    if (node === code || isBlank(node)) return true;
    children.others.push(node);
    return false;
  };
  for (const child of element.children) {
    if (child.type !== "paragraph") {
      if (!accept(child)) unexpected.push(child);
      continue;
    }
    // The parser wraps one-line annotations in a paragraph.
    const unexpectedInline = child.children.filter((inline) => !accept(inline));
    const [first] = unexpectedInline;
    // An MDX host unwraps such a paragraph. Report its children, so that both give the same
    // problems.
    if (unexpectedInline.every((stray) => isElement(stray) || isExpression(stray))) {
      for (const stray of unexpectedInline) unexpected.push(stray);
    } else if (first) {
      unexpected.push(first === child.children[0] ? child : first);
    }
  }

  const { start, end } = spanOf(element);
  if (!code && !brokenFences.some((fence) => fence.start > start && fence.start < end)) {
    // The other children are probably the code without its fence, so they are not reported
    // separately.
    report(document, tag, {
      rule: "missing-fence",
      message: `Found \`<${element.name}>\` with no fence, expected one ${language ? `\`${language}\` ` : ""}code fence inside it`,
      hint: "Put the fence between the tags, with an empty line before and after it.",
    });
    return children;
  }
  for (const node of unexpected) {
    // Each annotation inside it is already reported as misplaced.
    if (wrapsAnnotations(node)) continue;
    report(document, placeOf(document.source, node), {
      rule: "unexpected-child",
      message: `Found ${describeNode(node)} inside \`<${element.name}>\`, expected one fence and ${isList ? "nothing else" : "any number of `<Annotation>`s"}`,
      hint:
        node.type === "code"
          ? `Give each fence a \`<${element.name}>\` of its own.`
          : `Move it into ${isList ? "a note after ` # `" : "an `<Annotation>`"}, or out of the element.`,
    });
  }
  return children;
}

function isBlank(node: Nodes): boolean {
  // Two spaces after a one-line annotation make a line break.
  return (
    isComment(node) || node.type === "break" || (node.type === "text" && node.value.trim() === "")
  );
}

function wrapsAnnotations(node: Nodes): boolean {
  if (isElement(node) && node.name === "Annotation") return true;
  const content = childrenOf(node).filter((child) => !isBlank(child));
  return content.length > 0 && content.every(wrapsAnnotations);
}

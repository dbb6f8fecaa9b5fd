import type { Problem } from "@plandiff/core";
import { placeholderHeader } from "@plandiff/diff";
import type { Nodes } from "mdast";
import type { Block, DiffBlock, Element, Plan } from "../model.ts";
import { type Document, pointAt, report } from "../source/document.ts";
import { readOpeningTag } from "../source/opening-tag.ts";
import { type Span, spanOf } from "../source/span.ts";
import { readChildren } from "./children.ts";
import { readCodeDiff } from "./code-diff.ts";
import { readCodeSnippet } from "./code-snippet.ts";
import { checkMiscasedName } from "./miscased-name.ts";
import { childrenOf, isElement, placeOf } from "./nodes.ts";

/** Checks every element of ours in a tree. The fences in `brokenFences` were blanked before parsing. */
export function readBlocks(
  document: Document,
  tree: Nodes,
  brokenFences: readonly Span[],
): Pick<Plan, "blocks" | "unnumbered"> {
  const blocks: Block[] = [];
  const unnumbered: DiffBlock[] = [];

  const readBlock = (element: Element): void => {
    const before = document.problems.length;
    const tag = readOpeningTag(document.source, element);
    const children = readChildren(document, element, tag, brokenFences);
    const content = (element.name === "CodeDiff" ? readCodeDiff : readCodeSnippet)(
      document,
      element,
      tag,
      children,
    );
    const errors = document.problems.slice(before).filter(({ severity }) => severity === "error");
    const { start, end } = spanOf(element);
    const lines = { line: pointAt(document, start).line, endLine: pointAt(document, end).line };
    const block = content && { ...content, ...lines };
    if (block && errors.length === 0) blocks.push(block);
    else if (block?.type === "diff" && errors.every((error) => lacksNumbers(document, error))) {
      unnumbered.push(block);
    }
    for (const other of children.others) visit(other);
  };

  const visit = (node: Nodes): void => {
    if (isElement(node) && (node.name === "CodeDiff" || node.name === "CodeSnippet")) {
      readBlock(node);
      return;
    }
    // Its annotations belong to no block, which is the same mistake.
    if (checkMiscasedName(document, tree, node)) return;
    if (isElement(node) && node.name === "Annotation") {
      report(document, placeOf(document.source, node), {
        rule: "unknown-component",
        message:
          "Found an `<Annotation>` that belongs to no block, expected it directly inside `<CodeDiff>` or `<CodeSnippet>`",
        hint: "Put it between the fence and the closing tag, with nothing around it.",
      });
    }
    for (const child of childrenOf(node)) visit(child);
  };

  visit(tree);
  return { blocks, unnumbered };
}

function lacksNumbers({ source }: Document, { rule, place }: Problem): boolean {
  const line = source.slice(place.start.offset, place.end.offset);
  return rule === "needs-hunk-header" || (rule === "hunk-header" && placeholderHeader.test(line));
}

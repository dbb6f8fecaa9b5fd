import type { Problem } from "@plandiff/core";
import { placeholderHeader } from "@plandiff/diff";
import type { Nodes } from "mdast";
import type { DiffBlock, Element, SnippetBlock } from "../model.ts";
import { type Document, report } from "../source/document.ts";
import { readOpeningTag } from "../source/opening-tag.ts";
import type { Span } from "../source/span.ts";
import { readChildren } from "./children.ts";
import { readCodeDiff } from "./code-diff.ts";
import { readCodeSnippet } from "./code-snippet.ts";
import { checkMiscasedName } from "./miscased-name.ts";
import { childrenOf, isElement, placeOf } from "./nodes.ts";

/** A block with no fault but, perhaps, the lack of line numbers. It has no id yet. */
export interface FoundBlock {
  block: Omit<DiffBlock, "id" | "line"> | Omit<SnippetBlock, "id" | "line">;
  isValid: boolean;
}

/** Checks every element of ours in a tree. The fences in `brokenFences` were blanked before parsing. */
export function readBlocks(
  document: Document,
  tree: Nodes,
  brokenFences: readonly Span[],
): FoundBlock[] {
  const found: FoundBlock[] = [];

  const readBlock = (element: Element): void => {
    const before = document.problems.length;
    const tag = readOpeningTag(document.source, element);
    const children = readChildren(document, element, tag, brokenFences);
    const block = (element.name === "CodeDiff" ? readCodeDiff : readCodeSnippet)(
      document,
      element,
      tag,
      children,
    );
    const errors = document.problems.slice(before).filter(({ severity }) => severity === "error");
    if (block && errors.every((error) => lacksNumbers(document, error))) {
      found.push({ block, isValid: errors.length === 0 });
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
  return found;
}

function lacksNumbers({ source }: Document, { rule, place }: Problem): boolean {
  const line = source.slice(place.start.offset, place.end.offset);
  return rule === "needs-hunk-header" || (rule === "hunk-header" && placeholderHeader.test(line));
}

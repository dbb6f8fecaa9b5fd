import { type Problem, placeholderHeader } from "@plandiff/diff";
import type { Nodes } from "mdast";
import { contentHash } from "../content-hash.ts";
import type { Block, Element, Plan } from "../model.ts";
import { type Document, report } from "../source/document.ts";
import { readOpeningTag } from "../source/opening-tag.ts";
import type { Span } from "../source/span.ts";
import { readChildren } from "./children.ts";
import { readCodeDiff } from "./code-diff.ts";
import { readCodeSnippet } from "./code-snippet.ts";
import { checkMiscasedName } from "./miscased-name.ts";
import { childrenOf, isElement, placeOf } from "./nodes.ts";

/** Checks every element of ours in a tree. The fences in `brokenFences` were blanked before parsing. */
export function readBlocks(document: Document, tree: Nodes, brokenFences: readonly Span[]): Plan {
  const plan: Plan = { revision: contentHash(document.source), blocks: [], unnumbered: [] };
  const uses = new Map<string, number>();

  /** The first part survives edits to the rest of the plan; the second tells plans on one page apart. */
  const idOf = (file: string | undefined, text: string): string => {
    const key = contentHash(`${file}\n${text}`).slice(0, 7);
    const use = (uses.get(key) ?? 0) + 1;
    uses.set(key, use);
    return `d${key}${use > 1 ? `x${use}` : ""}-${plan.revision.slice(0, 4)}`;
  };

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
      const id = idOf(block.file, block.fence.text);
      const whole: Block = Object.assign(block, { id, line: element.position?.start.line ?? 1 });
      if (errors.length === 0) plan.blocks.push(whole);
      else if (whole.type === "diff") plan.unnumbered.push(whole);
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
  return plan;
}

function lacksNumbers({ source }: Document, { rule, place }: Problem): boolean {
  const line = source.slice(place.start.offset, place.end.offset);
  return rule === "needs-hunk-header" || (rule === "hunk-header" && placeholderHeader.test(line));
}

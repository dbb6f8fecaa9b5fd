import type { Problem } from "@plandiff/core";
import { placeholderHeader } from "@plandiff/diff";
import type { Code, Nodes } from "mdast";
import { listEntries } from "../list-entries.ts";
import type { Block, DiffBlock, FileList, Plan } from "../model.ts";
import { type Document, pointAt, report } from "../source/document.ts";
import type { Element } from "../source/element.ts";
import { readOpeningTag } from "../source/opening-tag.ts";
import { type Span, spanOf } from "../source/span.ts";
import { readChildren } from "./children.ts";
import { readCodeDiff } from "./code-diff.ts";
import { readCodeSnippet } from "./code-snippet.ts";
import { checkLetters, readFileList } from "./file-list.ts";
import { checkMiscasedName } from "./miscased-name.ts";
import { childrenOf, isElement, placeOf } from "./nodes.ts";
import { describeIfHiding, reportHiddenBlock } from "./visibility.ts";

/** Checks every plandiff component in a tree. The `brokenFences` were blanked before parsing. */
export function readBlocks(
  document: Document,
  tree: Nodes,
  brokenFences: readonly Span[],
): Pick<Plan, "blocks" | "flawed" | "malformed" | "lists"> {
  const blocks: Block[] = [];
  const flawed: Block[] = [];
  const malformed: DiffBlock[] = [];
  const lists: FileList[] = [];

  const readList = (element: Element, hiddenBy: string | undefined): void => {
    const tag = readOpeningTag(document.source, element);
    if (hiddenBy) reportHiddenBlock(document, element, tag, hiddenBy);
    const { code, others } = readChildren(document, element, tag, brokenFences);
    const list = readFileList(document, element, tag, code);
    if (list && !hiddenBy) lists.push(list);
    for (const other of others) visit(other, hiddenBy);
  };

  const readBlock = (element: Element, hiddenBy: string | undefined): void => {
    const before = document.problems.length;
    const tag = readOpeningTag(document.source, element);
    if (hiddenBy) reportHiddenBlock(document, element, tag, hiddenBy);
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
    else if (
      block?.file &&
      !errors.some((error) => makesLinesUnclear(document, error, children.code))
    ) {
      flawed.push(block);
    } else if (block?.type === "diff" && block.file) {
      malformed.push(block);
    }
    for (const other of children.others) visit(other, hiddenBy);
  };

  /** `hiddenBy` names the outermost ancestor that may keep the node off the page. */
  const visit = (node: Nodes, hiddenBy?: string): void => {
    if (isElement(node) && (node.name === "CodeDiff" || node.name === "CodeSnippet")) {
      readBlock(node, hiddenBy ?? node.data?.markdownFence?.hiddenBy);
      return;
    }
    if (isElement(node) && node.name === "FileChanges") {
      readList(node, hiddenBy ?? node.data?.markdownFence?.hiddenBy);
      return;
    }
    // Skip the children of a miscased block, so that its annotations are not reported as well.
    if (checkMiscasedName(document, tree, node)) return;
    if (isElement(node) && node.name === "Annotation") {
      report(document, placeOf(document.source, node), {
        rule: "unknown-component",
        message:
          "Found an `<Annotation>` that belongs to no block, expected it directly inside `<CodeDiff>` or `<CodeSnippet>`",
        hint: "Put it between the fence and the closing tag, with nothing around it.",
      });
    }
    const childrenHiddenBy = hiddenBy ?? describeIfHiding(node);
    for (const child of childrenOf(node)) visit(child, childrenHiddenBy);
  };

  visit(tree);
  checkLetters(document, listEntries({ lists }), blocks);
  return { blocks, flawed, malformed, lists };
}

/** Whether an error leaves it unclear which lines a block shows. */
function makesLinesUnclear(
  { source }: Document,
  { rule, place }: Problem,
  fence: Code | undefined,
): boolean {
  const { start, end } = spanOf(fence ?? {});
  const isInFence = place.start.offset >= start && place.start.offset < end;
  const line = source.slice(place.start.offset, place.end.offset);
  return isInFence && !(rule === "hunk-header" && placeholderHeader.test(line));
}

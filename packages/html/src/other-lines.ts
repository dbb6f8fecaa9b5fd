// A live page shows a plan's diff with no lines until it is unfolded, and with more on request.

import type { FileDiff, LineRange } from "@plandiff/core";
import { type BlockView, viewDiff } from "@plandiff/highlight";
import type { Element, Root } from "hast";
import { eachElement } from "./each-element.ts";

/** A diff, and the lines of it that each of its annotations covers. */
export interface DiffLines {
  diff: FileDiff;
  annotations: LineRange[];
}

/** A diff with these lines in place of its own. */
export function withLines({ block, view }: BlockView, { diff, annotations }: DiffLines): BlockView {
  return { block, view: view.type === "diff" ? viewDiff(diff, { ...view, annotations }) : view };
}

/** A diff with its caption and an empty table. */
export function withoutLines({ block, view }: BlockView): BlockView {
  return { block, view: view.type === "diff" ? { ...view, hunks: [{ lines: [] }] } : view };
}

/** The element that stands for one of a plan's blocks, and holds the bodies of its annotations. */
export function blockElement(content: Root, index: number): Root {
  const children: Element[] = [];
  eachElement(content, (node) => {
    if (node.tagName === "Block" && Number(node.properties.index) === index) children.push(node);
  });
  return { type: "root", children };
}

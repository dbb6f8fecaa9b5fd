import { revealHidden } from "@plandiff/core";
import type { BlockView, ViewedList } from "@plandiff/highlight";
import type { Root } from "hast";
import { toString as textOf } from "hast-util-to-string";
import { eachElement } from "./each-element.ts";
import { treePath } from "./plan-files.ts";

/** A line of the table of contents. */
export interface OutlineEntry {
  type: "section" | "file";
  id: string;
  label: string;
  children: OutlineEntry[];
}

/** The top two levels of sections, each with the diffs and listed files that it contains. */
export function outline(
  content: Root,
  views: readonly BlockView[],
  lists: readonly ViewedList[],
): OutlineEntry[] {
  const top: OutlineEntry[] = [];
  let section = top;
  let innermost = top;
  eachElement(content, (node) => {
    if (node.properties.dataFootnotes) return "skip";
    const view = node.tagName === "Block" ? views[Number(node.properties.index)]?.view : undefined;
    if (view?.type === "diff" && view.file !== "") {
      innermost.push({ type: "file", id: view.id, label: revealHidden(view.file), children: [] });
    } else if (node.tagName === "List") {
      for (const { id, path } of lists[Number(node.properties.index)]?.view.entries ?? []) {
        innermost.push({ type: "file", id, label: revealHidden(treePath(path)), children: [] });
      }
    } else if (node.tagName === "h2" || node.tagName === "h3") {
      const id = String(node.properties.id);
      const entry: OutlineEntry = { type: "section", id, label: textOf(node), children: [] };
      (node.tagName === "h2" ? top : section).push(entry);
      innermost = entry.children;
      if (node.tagName === "h2") section = innermost;
    }
    return undefined;
  });
  return top;
}

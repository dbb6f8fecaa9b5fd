import type { Code, Nodes, Table } from "mdast";
import type { Plan } from "../model.ts";
import type { Element } from "../source/element.ts";
import { lineEnd, nextLineStart, type Span, spanOf } from "../source/span.ts";
import { childrenOf, isElement } from "../validate/nodes.ts";
import { plainText } from "./read-label.ts";

/** A part of a plan. `depth` counts the list items around it. */
export type Part = { span: Span; depth: number } & (
  | { type: "heading"; level: number; text: string }
  | { type: "line"; text: string; startsItem: boolean; isBold: boolean }
  | { type: "row"; cells: string[]; header: string[] }
  | { type: "fence"; node: Code }
  | { type: "block"; node: Element }
  | { type: "rule" }
);

/** No label is this long, and the limit keeps the patterns that read one fast. */
const maxLength = 600;

/** A plan as a flat series of headings, lines of prose, table rows and code. */
export function outlineOf({ source, tree }: Pick<Plan, "source" | "tree">): Part[] {
  const parts: Part[] = [];
  const textOf = ({ start, end }: Span): string =>
    plainText(source.slice(start, Math.min(end, start + maxLength)));
  const cellsOf = (row: Table["children"][number]): string[] =>
    row.children.map((cell) => plainText(textOf(spanOf(cell)).replace(/^\||\|$/g, "")));

  const visit = (node: Nodes, depth: number, startsItem: boolean): void => {
    const span = spanOf(node);
    if (node.type === "heading") {
      parts.push({ type: "heading", level: node.depth, text: textOf(span), span, depth });
    } else if (node.type === "paragraph") {
      for (let start = span.start; start < span.end; start = nextLineStart(source, start)) {
        const line = { start, end: Math.min(span.end, lineEnd(source, start)) };
        const isFirst = startsItem && start === span.start;
        parts.push({
          type: "line",
          text: textOf(line),
          startsItem: isFirst,
          isBold: source.startsWith("**", start),
          span: line,
          depth,
        });
      }
    } else if (node.type === "table") {
      const [header = [], ...rows] = node.children.map(cellsOf);
      for (const [index, cells] of rows.entries()) {
        const row = spanOf(node.children[index + 1] ?? node);
        parts.push({ type: "row", cells, header, span: row, depth });
      }
    } else if (node.type === "code") parts.push({ type: "fence", node, span, depth });
    else if (node.type === "thematicBreak") parts.push({ type: "rule", span, depth });
    else if (isElement(node) && /^(?:CodeDiff|CodeSnippet|FileChanges)$/.test(node.name ?? "")) {
      parts.push({ type: "block", node, span, depth });
    } else {
      const isItem = node.type === "listItem";
      for (const [index, child] of childrenOf(node).entries())
        visit(child, depth + Number(isItem), isItem && index === 0);
    }
  };
  visit(tree, 0, false);
  return parts;
}

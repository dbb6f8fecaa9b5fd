import type { Edit } from "@plandiff/core";
import type { Plan } from "../model.ts";
import { lineEnd, lineStart, nextLineStart, type Span, spanOf } from "../source/span.ts";
import { type EntryContent, formatEntry } from "../validate/list-line.ts";
import { attributeValue, fenced } from "../write/escape.ts";
import type { DiffText } from "./envelope.ts";

/** The edit that writes some diffs in place of a fence. */
export function replaceWithDiffs(plan: Plan, fence: Span, diffs: readonly DiffText[]): Edit {
  const blocks = diffs.map(({ path, text }) => {
    const file = `file=${attributeValue(path)}`;
    return plan.format === "markdown"
      ? fenced(`diff ${file}`, text)
      : `<CodeDiff ${file}>\n\n${fenced("diff", text)}\n\n</CodeDiff>`;
  });
  const { source } = plan;
  const prefix = source.slice(lineStart(source, fence.start), fence.start).replace(/[^\t>]/g, " ");
  return { ...fence, text: blocks.join("\n\n").replaceAll("\n", endingOf(source) + prefix) };
}

/** The edit that gives a diff fence its file. */
export function nameFence({ source }: Plan, fence: Span, path: string): Edit {
  const end = lineEnd(source, fence.start);
  return { start: end, end, text: ` file=${attributeValue(path)}` };
}

/** The edit that adds a list after a plan's introduction, and above its first label. */
export function addList(plan: Plan, entries: readonly EntryContent[], firstLabel: Span): Edit {
  const { source, tree, format } = plan;
  const fence = fenced("files", entries.map((entry) => `${formatEntry(entry)}\n`).join(""));
  const list = format === "markdown" ? fence : `<FileChanges>\n\n${fence}\n\n</FileChanges>`;
  const content = tree.children.filter(({ type }) => type !== "yaml" && type !== "mdxjsEsm");
  const body = content.slice(content[0]?.type === "heading" ? 1 : 0);
  const heading = body.find(
    (node) => node.type === "heading" && spanOf(node).start <= firstLabel.start,
  );
  const next = heading ?? body[0];
  const start = next ? lineStart(source, spanOf(next).start) : source.length;
  const isSetOff = start === 0 || /\n[ \t]*\r?\n$/.test(source.slice(0, start));
  const text = `${isSetOff ? "" : "\n"}${list}\n${next ? "\n" : ""}`;
  return { start, end: start, text: text.replaceAll("\n", endingOf(source)) };
}

function endingOf(source: string): string {
  return source.slice(lineEnd(source, 0), nextLineStart(source, 0)) || "\n";
}

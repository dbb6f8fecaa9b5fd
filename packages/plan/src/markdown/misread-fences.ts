import type { Code, Nodes } from "mdast";
import { type BrokenFence, findFenceProblem } from "../source/broken-fences.ts";
import { type Document, problemAt } from "../source/document.ts";
import { diffLanguage, isListFence, isPlanFence } from "../source/fence-info.ts";
import { rawFenceAt } from "../source/raw-fences.ts";
import { lineEnd, lineStart, type Span, spanOf } from "../source/span.ts";
import { findStrayMarker } from "../source/stray-marker.ts";
import { childrenOf } from "../validate/nodes.ts";

/** Every node that has no children, in order. */
export function leavesOf(node: Nodes): Nodes[] {
  return "children" in node ? childrenOf(node).flatMap(leavesOf) : [node];
}

/** Whether a node is code that is set off by indentation, and not by a fence. */
export function isIndentedCode(source: string, node: Nodes): boolean {
  return node.type === "code" && !/[`~]/.test(source.charAt(spanOf(node).start));
}

/**
 * Finds the diffs and lists that Markdown cuts short, or does not take for fences. Nothing is a syntax
 * error in Markdown, so the plan would otherwise pass with part of its change left out.
 */
export function findMisreadFences(document: Document, tree: Nodes): BrokenFence[] {
  return leavesOf(tree).flatMap((node) => {
    if (isPlanFence(node)) return cutShort(document, node) ?? [];
    const isHtml = node.type === "html";
    if (!isHtml && !isIndentedCode(document.source, node)) return [];
    return openingLinesIn(document.source, spanOf(node)).map((line) => ({
      ...line,
      problem: problemAt(document, line, isHtml ? partOfHtml : indentedTooFar),
    }));
  });
}

const partOfHtml = {
  rule: "missing-fence",
  message:
    "Found a diff or list that Markdown reads as part of the HTML above it, expected a fence",
  hint: "Put an empty line between the tag and the fence, and close any comment with `-->`.",
} as const;

const indentedTooFar = {
  rule: "fence-indent",
  message: "Found a diff or list indented so far that Markdown reads it as text, expected a fence",
  hint: "Indent it only as far as the text around it.",
} as const;

function cutShort(document: Document, code: Code): BrokenFence | undefined {
  const { source } = document;
  const { start, end } = spanOf(code);
  const stray = isListFence(code) ? undefined : findStrayMarker(document, start);
  if (stray) return stray;
  const lastLine = lineStart(source, end);
  const [marks = ""] = /^(?:`+|~+)/.exec(source.slice(start, lineEnd(source, start))) ?? [];
  const closing = /^[ \t>]*(`+|~+)[ \t]*$/.exec(source.slice(lastLine, end))?.[1];
  const isClosed = lastLine > start && closing?.startsWith(marks) === true;

  const raw = rawFenceAt(source, start, isClosed ? lastLine - 1 : start);
  const problem = raw && !isListFence(code) && findFenceProblem(document, raw, !isClosed);
  if (problem) return { start, end: raw.closer.end, problem };
  if (isClosed) return undefined;
  const opening = { start, end: lineEnd(source, start) };
  return {
    start,
    end: raw?.closer.end ?? end,
    problem: problemAt(document, opening, {
      rule: raw ? "fence-indent" : "missing-fence",
      message: `Found a ${isListFence(code) ? "list" : "diff fence"} that ends before it is closed, expected a closing fence`,
      hint: "End it with the marks that open it. In a list or a quote, start every line as the first one starts.",
    }),
  };
}

/** The lines in a span that look as if they open a diff or a list, except in a closed HTML comment. */
function openingLinesIn(source: string, { start, end }: Span): Span[] {
  const visible = source
    .slice(start, end)
    .replace(/<!--.*?(-->|$)/gs, (comment, close) =>
      close ? " ".repeat(comment.length) : comment,
    );
  const lines = visible.matchAll(/(?:`{3,}|~{3,}) *([^\r\n]*)/g);
  return [...lines]
    .filter(
      ([, info = ""]) =>
        (diffLanguage.test(info) || /^files\s*$/i.test(info)) && !info.includes("`"),
    )
    .map(({ 0: text, index }) => ({ start: start + index, end: start + index + text.length }));
}

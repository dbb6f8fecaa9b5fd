import { createProblem, type Problem } from "@plandiff/core";
import { maxDiffLines } from "@plandiff/diff";
import type { Nodes } from "mdast";
import { createDocument, type Document, report } from "../source/document.ts";
import { rawFences } from "../source/raw-fences.ts";
import { nestsDeeperThan } from "../source/raw-nesting.ts";
import { lineEnd, nextLineStart } from "../source/span.ts";
import { childrenOf } from "./nodes.ts";

/** The largest plan, in bytes of UTF-8. */
export const maxPlanBytes = 32 * 1024 * 1024;
const maxDepth = 200;

/** The problem with a plan over `maxPlanBytes`. */
export function planTooLarge(): Problem {
  const start = { line: 1, column: 1, offset: 0 };
  const message = `Found a plan of more than ${maxPlanBytes / 1024 / 1024} MiB, expected at most that`;
  return createProblem(
    { rule: "limit", message, hint: "Split it into several plans." },
    { start, end: start },
  );
}

/** Whether the raw text shows a plan to be past a limit, so that no parser should be given it. */
export function exceedsLimits(source: string): boolean {
  const document = createDocument(source);
  return !checkSize(document) || !checkRawDepth(document, document.source);
}

/** Reports a source or a fence that is too large to parse, and tells whether all is fine. */
export function checkSize(document: Document): boolean {
  const before = document.problems.length;
  if (Buffer.byteLength(document.source) > maxPlanBytes) document.problems.push(planTooLarge());
  else if (document.source.length > maxDiffLines) checkFenceLengths(document);
  return document.problems.length === before;
}

function checkFenceLengths(document: Document): void {
  const { source } = document;
  for (const fence of rawFences(source)) {
    if (fence.type === "flattened") continue;
    const { start } = fence.opener;
    const end = fence.type === "block" ? fence.closer.start : source.length;
    if (end - start <= maxDiffLines) continue;
    let lines = 0;
    for (let at = nextLineStart(source, start); at < end; at++) if (source[at] === "\n") lines++;
    if (lines <= maxDiffLines) continue;
    report(
      document,
      { start, end: lineEnd(source, start) },
      {
        rule: "limit",
        message: `Found a fence of ${lines} lines, expected at most ${maxDiffLines}`,
        hint: "Show the lines that need a review, and describe the rest.",
      },
    );
  }
}

/** Reports nesting that would keep a parser busy with `text`, and tells whether it is fine. */
export function checkRawDepth(document: Document, text: string): boolean {
  const fits = !nestsDeeperThan(text, maxDepth);
  if (!fits) reportTooDeep(document);
  return fits;
}

/** Reports nesting past the limit. */
export function reportTooDeep(document: Document): void {
  report(
    document,
    { start: 0, end: 0 },
    {
      rule: "limit",
      message: `Found nesting more than ${maxDepth} levels deep, expected at most that`,
    },
  );
}

/** Reports a tree that is too deep to walk, and tells whether it is fine. */
export function checkDepth(document: Document, tree: Nodes): boolean {
  const fits = (node: Nodes, depth: number): boolean =>
    // A paragraph and its text are content, not levels of nesting.
    depth <= maxDepth + 2 &&
    childrenOf(node).every((child) => fits(child, child.type === "listItem" ? depth : depth + 1));
  if (fits(tree, 0)) return true;
  reportTooDeep(document);
  return false;
}

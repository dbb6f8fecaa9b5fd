import { createProblem, type Problem } from "@plandiff/diff";
import type { Nodes } from "mdast";
import { type Document, report } from "../source/document.ts";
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

/** Reports a source that is too large to parse, and tells whether it is fine. */
export function checkSize(document: Document): boolean {
  const fits = Buffer.byteLength(document.source) <= maxPlanBytes;
  if (!fits) document.problems.push(planTooLarge());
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

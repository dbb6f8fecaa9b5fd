import { type Problem, problemAtStart } from "@plandiff/core";
import { maxDiffLines } from "@plandiff/diff";
import type { Nodes } from "mdast";
import { type Document, problemAt } from "../source/document.ts";
import { rawFences } from "../source/raw-fences.ts";
import { nestsDeeperThan } from "../source/raw-nesting.ts";
import { lineEnd, nextLineStart } from "../source/span.ts";
import { countLines, countPageTokens, hasMoreProseThan } from "../source/text-size.ts";
import { childrenOf } from "./nodes.ts";

/** The largest plan, in bytes of UTF-8. */
export const maxPlanBytes = 32 * 1024 * 1024;
const maxDepth = 200;

// Each of these keeps the costliest text that we know of within a heap of 1 GB.
const maxLines = 2_000_000;
const maxProseTokens = 1_000_000;
const maxPageLines = 300_000;
const maxPageTokens = 3_000_000;
/** remark needs several kilobytes for each token of prose. */
export const maxRemarkTokens = 150_000;

const tokens = "words, punctuation marks and line breaks";

function tooMany(limit: number, what: string, reason = ""): Problem {
  const message = `Found more than ${limit.toLocaleString("en")} ${what}, expected at most that`;
  return problemAtStart({ rule: "limit", message, hint: `${reason}Split it into several plans.` });
}

/** The problem with a plan over `maxRemarkTokens`. */
export function tooLargeForRemark(): Problem {
  return tooMany(
    maxRemarkTokens,
    `${tokens} for the full MDX parser`,
    "A plan needs that parser for a page, or when its syntax is wrong or unusual. ",
  );
}

/** The problem with a Markdown plan over `maxRemarkTokens`. */
export function tooLargeForMarkdown(): Problem {
  return tooMany(maxRemarkTokens, `${tokens} for the Markdown parser`);
}

/** The problem of a text that is too large to render as one page, if it has that problem. */
export function findTooLargeForPage(source: string): Problem[] | undefined {
  if (source.length > maxPageLines && countLines(source, maxPageLines) > maxPageLines) {
    return [tooMany(maxPageLines, "lines for one page")];
  }
  if (source.length > maxPageTokens && countPageTokens(source, maxPageTokens) > maxPageTokens) {
    return [tooMany(maxPageTokens, `${tokens} for one page`)];
  }
  return undefined;
}

/** The problem with a plan over `maxPlanBytes`. */
export function planTooLarge(): Problem {
  const message = `Found a plan of more than ${maxPlanBytes / 1024 / 1024} MiB, expected at most that`;
  return problemAtStart({ rule: "limit", message, hint: "Split it into several plans." });
}

/** The problem with a plan that nests past the limit. */
export function nestingTooDeep(): Problem {
  const message = `Found nesting more than ${maxDepth} levels deep, expected at most that`;
  return problemAtStart({ rule: "limit", message });
}

/** Reports a text or a fence that is too large to parse. */
export function findTooLarge(document: Document): Problem[] | undefined {
  const { source } = document;
  if (Buffer.byteLength(source) > maxPlanBytes) return [planTooLarge()];
  if (source.length <= maxDiffLines) return undefined;
  const longFences = findLongFences(document);
  if (longFences.length > 0) return longFences;
  if (source.length > maxLines && countLines(source, maxLines) > maxLines) {
    return [tooMany(maxLines, "lines")];
  }
  return hasMoreProseThan(source, maxProseTokens)
    ? [tooMany(maxProseTokens, `${tokens} outside fences`)]
    : undefined;
}

function findLongFences(document: Document): Problem[] {
  const { source } = document;
  return [...rawFences(source)].flatMap((fence) => {
    if (fence.type === "flattened") return [];
    const { start } = fence.opener;
    const end = fence.type === "block" ? fence.closer.start : source.length;
    if (end - start <= maxDiffLines) return [];
    let lines = 0;
    for (let at = nextLineStart(source, start); at < end; at++) if (source[at] === "\n") lines++;
    if (lines <= maxDiffLines) return [];
    const opening = { start, end: lineEnd(source, start) };
    return problemAt(document, opening, {
      rule: "limit",
      message: `Found a fence of ${lines} lines, expected at most ${maxDiffLines}`,
      hint: "Show the lines that need a review, and describe the rest.",
    });
  });
}

/** Reports nesting so deep that parsing it would be very slow. */
export function findTooDeep(text: string): Problem[] | undefined {
  return nestsDeeperThan(text, maxDepth) ? [nestingTooDeep()] : undefined;
}

/** Whether a tree is too deep to walk. */
export function isTooDeep(node: Nodes, depth = 0): boolean {
  // A paragraph and its text are content, not levels of nesting.
  return (
    depth > maxDepth + 2 ||
    childrenOf(node).some((child) =>
      isTooDeep(child, child.type === "listItem" ? depth : depth + 1),
    )
  );
}

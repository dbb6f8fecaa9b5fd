import { inlineDepth } from "./inline-depth.ts";
import { frontMatter } from "./raw-fences.ts";
import { lineEnd, lineStart, nextLineStart } from "./span.ts";

const marker = /[ \t]*(>|(?:[-*+]|\d{1,9}[.)])(?=[ \t\r\n])|\[\^[^\s\]]{1,999}\]:)/y;
const fenceOpener = /^[ \t]*(`{3,}(?=[^`]*$)|~{3,})/;
const fenceCloser = /^[ \t>]*(?:`+|~+)[ \t]*$/;
const thematicBreak = /^(?:[- \t]+|[* \t]+)$/;

/**
 * Whether quotes, lists, tags, emphasis or brackets nest deeper than `limit`, judged without a
 * parser, since those take quadratic time over it. Where it cannot tell it counts too few levels,
 * which leaves the matter to the check of the tree.
 */
export function nestsDeeperThan(source: string, limit: number): boolean {
  /** The column at which the content of each open quote and list item starts. */
  const containers: number[] = [];
  const paragraphs: string[] = [];
  let paragraph = "";

  for (let start = frontMatter.exec(source)?.[0].length ?? 0; start < source.length; ) {
    let end = lineEnd(source, start);
    let content = start;
    let opensItem = false;
    const isRule = thematicBreak.test(source.slice(start, end));
    marker.lastIndex = start;
    for (let match = marker.exec(source); match && !isRule; match = marker.exec(source)) {
      content = marker.lastIndex;
      const column = content - start - (match[1]?.length ?? 0);
      const isQuote = match[1] === ">";
      while ((containers.at(-1) ?? 0) > column) containers.pop();
      if (containers.push(content - start + (isQuote ? 0 : 1)) > limit) return true;
      opensItem ||= !isQuote;
    }

    const text = source.slice(content, end);
    const fence = fenceOpener.exec(text)?.[1];
    const isBlank = isRule || text.trim() === "";
    if (paragraph && (fence || isBlank || opensItem)) {
      paragraphs.push(paragraph);
      paragraph = "";
    }
    if (fence) end = fenceEnd(source, fence, end);
    else if (/^\s*\{\/\*/.test(text) && !text.includes("*/")) end = commentEnd(source, end);
    else if (!isBlank) paragraph += `${text}\n`;
    start = nextLineStart(source, end);
  }
  return inlineDeeperThan([...paragraphs, paragraph], limit);
}

function inlineDeeperThan(paragraphs: readonly string[], limit: number): boolean {
  // Only tags nest across paragraphs, so with few of them a short paragraph needs no look.
  const hasManyTags = paragraphs.join("").split("<", limit + 2).length > limit + 1;
  let openTags = 0;
  return paragraphs.some((paragraph) => {
    if (!hasManyTags && paragraph.length <= limit) return false;
    const found = inlineDepth(paragraph, openTags, limit);
    openTags = found.openTags;
    return found.depth > limit;
  });
}

function fenceEnd(source: string, opener: string, from: number): number {
  for (let at = source.indexOf(opener, from); at >= 0; at = source.indexOf(opener, at)) {
    const start = lineStart(source, at);
    at = lineEnd(source, at);
    if (fenceCloser.test(source.slice(start, at))) return at;
  }
  return source.length;
}

function commentEnd(source: string, from: number): number {
  const end = source.indexOf("*/", from);
  return end < 0 ? source.length : end;
}

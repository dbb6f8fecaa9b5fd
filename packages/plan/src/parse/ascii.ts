import type { Code, Nodes } from "mdast";
import { nextLineStart, spanOf } from "../source/span.ts";
import { childrenOf } from "../validate/nodes.ts";

/**
 * A text with the same blocks and offsets, but only ASCII in it, entities included. When a tag is
 * closed inside a list or quote that it did not open in, Sätteri 0.11 aborts the process unless the
 * text is ASCII. So it reads this first, and the real text only if all was well.
 */
export function toAscii(text: string): string {
  const plain = text.replace(/&(?=#?\w{1,32};)/g, "x");
  return isAscii(plain) ? plain : plain.replace(/[\u0080-\uffff]/g, "x");
}

/**
 * Puts the real text into the fences of the tree that was made of `ascii`, and tells whether that
 * makes it the tree of `source`: it does if the two texts differ nowhere else.
 */
export function restoreFences(tree: Nodes, ascii: string, source: string): boolean {
  let reached = 0;
  for (const fence of unindentedFences(tree)) {
    const start = nextLineStart(source, spanOf(fence).start);
    if (ascii.slice(reached, start) !== source.slice(reached, start)) return false;
    reached = start + fence.value.length;
    if (ascii.slice(start, reached) !== fence.value) return false;
    const value = source.slice(start, reached);
    // Left alone, an ASCII fence keeps its one byte a character, which is quicker to search.
    if (value !== fence.value) fence.value = value;
  }
  return ascii.slice(reached) === source.slice(reached);
}

/** The fences whose lines lose no prefix, in order. */
function unindentedFences(node: Nodes): Code[] {
  if (node.position?.start.column !== 1) return [];
  return node.type === "code" ? [node] : childrenOf(node).flatMap(unindentedFences);
}

/** Whether a text is all ASCII, found much faster than a pattern would. */
export function isAscii(text: string): boolean {
  return Buffer.byteLength(text) === text.length;
}

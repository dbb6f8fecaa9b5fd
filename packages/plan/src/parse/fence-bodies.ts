import type { Code, Nodes, Root } from "mdast";
import { frontMatter } from "../source/raw-fences.ts";
import { lineEnd, nextLineStart, type Span, spanOf } from "../source/span.ts";
import { childrenOf } from "../validate/nodes.ts";

/**
 * Parses a text in which the body of each unindented fence is one line of filler, and then puts the
 * bodies back. Most of a plan is such code, and a parser spends its time and memory on each line.
 * Offsets in the tree are right, but its line numbers are not.
 *
 * There is no tree if the parser throws, or does not find a fence at each of those places. What
 * looked like a fence may then have been part of something else, such as a comment.
 */
export function parseWithoutFenceBodies(
  source: string,
  parse: (text: string) => Root | undefined,
): Root | undefined {
  const bodies = findBodies(source);
  let text = "";
  for (const { start, end } of bodies.values()) {
    text += source.slice(text.length, start) + "x".repeat(end - start);
  }
  try {
    const tree = parse(text + source.slice(text.length));
    for (const fence of tree ? fencesIn(tree) : []) {
      const { start } = spanOf(fence);
      const body = bodies.get(start);
      if (!body || fence.value.length !== body.end - body.start) continue;
      fence.value = source.slice(body.start, body.end);
      bodies.delete(start);
    }
    return bodies.size === 0 ? tree : undefined;
  } catch {
    return undefined;
  }
}

/** The body of each unindented fence that has one, by the offset of its opening line. */
function findBodies(source: string): Map<number, Span> {
  const bodies = new Map<number, Span>();
  const fenceLine = /([\r\n][ \t]*|^)(`{3,}(?=[^`\r\n]*(?![^\r\n]))|~{3,})/g;
  fenceLine.lastIndex = Math.max(0, (frontMatter.exec(source)?.[0].length ?? 0) - 1);
  if (source.startsWith("---") && fenceLine.lastIndex === 0) return bodies;

  let open: { marks: string; start: number; isIndented: boolean } | undefined;
  for (const { 1: lead = "", 2: marks = "", index } of source.matchAll(fenceLine)) {
    const start = index + lead.length;
    if (!open) {
      open = { marks, start, isIndented: lead.length > 1 };
      continue;
    }
    const rest = source.slice(start + marks.length, lineEnd(source, start));
    if (!marks.startsWith(open.marks) || /[^ \t]/.test(rest)) continue;
    const end = source.startsWith("\r\n", index - 1) ? index - 1 : index;
    const body = { start: nextLineStart(source, open.start), end };
    if (!open.isIndented && body.start < body.end) bodies.set(open.start, body);
    open = undefined;
  }
  return bodies;
}

function fencesIn(node: Nodes): Code[] {
  return node.type === "code" ? [node] : childrenOf(node).flatMap(fencesIn);
}

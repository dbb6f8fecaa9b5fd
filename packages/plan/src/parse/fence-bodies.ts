import type { Code, Nodes, Root } from "mdast";
import { findFenceBodies } from "../source/find-fence-bodies.ts";
import { spanOf } from "../source/span.ts";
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
  const bodies = new Map([...findFenceBodies(source)].filter(([, body]) => !body.isIndented));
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

function fencesIn(node: Nodes): Code[] {
  return node.type === "code" ? [node] : childrenOf(node).flatMap(fencesIn);
}

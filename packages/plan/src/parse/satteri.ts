import { createRequire } from "node:module";
import type { Nodes, Root } from "mdast";
import { spanOf } from "../source/span.ts";
import { childrenOf } from "../validate/nodes.ts";
import type { Parsed } from "../validate/validate.ts";
import { toAscii } from "./ascii.ts";
import { parseWithoutFenceBodies } from "./fence-bodies.ts";
import { maskCode, unmask } from "./mask-code.ts";
import { nodeMayDiffer, textMayDiffer } from "./parser-differences.ts";
import type { Scan } from "./scan-text.ts";

let satteri: typeof import("satteri") | undefined;

/**
 * Parses a plan into a tree with the same blocks and problems as remark's. Its prose may differ.
 * Returns nothing if Sätteri rejects the text, may have read it differently, or cannot load. It is
 * a native module, so it is missing on some platforms and from bundled builds.
 */
export function parseWithSatteri({ parsable, brokenFences, overLimit }: Scan): Parsed | undefined {
  if (overLimit) return undefined;
  const tree = parseWithoutFenceBodies(parsable, (text) => {
    if (textMayDiffer(text)) return undefined;
    const ascii = toAscii(text);
    return ascii === text || parseIfParsersAgree(ascii) ? parseIfParsersAgree(text) : undefined;
  });
  return tree && { tree, brokenFences };
}

function parseIfParsersAgree(source: string): Root | undefined {
  satteri ??= createRequire(import.meta.url)("satteri") as typeof import("satteri");
  const masked = maskCode(source);
  const tree = satteri.mdxToMdast(masked.text, { position: true }) as Root;
  let stillMasked = masked.count;
  const pending: Nodes[] = [tree];
  for (let node = pending.pop(); node; node = pending.pop()) {
    stillMasked -= unmask(node);
    let reached = 0;
    for (const child of childrenOf(node)) {
      const { start, end } = spanOf(child);
      // Sätteri moves a link definition out of the element around it.
      if (start < reached || nodeMayDiffer(source, child, node)) return undefined;
      reached = end;
      pending.push(child);
    }
  }
  return stillMasked === 0 ? tree : undefined;
}

import { createRequire } from "node:module";
import type { Nodes, Root } from "mdast";
import { type Span, spanOf } from "../source/span.ts";
import { childrenOf } from "../validate/nodes.ts";
import { restoreFences, toAscii } from "./ascii.ts";
import { hasOddProse, isDoubtfulNode, isDoubtfulText, lostParagraph } from "./doubts.ts";
import { maskCode, unmask } from "./mask-code.ts";

type Satteri = typeof import("satteri");

let satteri: Satteri | "unavailable" | undefined;

function loadSatteri(): Satteri | "unavailable" {
  try {
    return createRequire(import.meta.url)("satteri");
  } catch {
    // It is a native module: not every platform has a build, and a bundle leaves it behind.
    return "unavailable";
  }
}

/**
 * The tree that remark would make of a text, many times faster. There is none if Sätteri cannot
 * load, rejects the text, or may have read it otherwise than remark does. A paragraph of nothing
 * but elements gives way to them: checks allow for that, but a standalone page would show it.
 */
export function parseWithSatteri(source: string, standalone = false): Root | undefined {
  satteri ??= loadSatteri();
  if (satteri === "unavailable" || isDoubtfulText(source)) return undefined;
  const ascii = toAscii(source);
  try {
    const tree = trustedTree(satteri, ascii, standalone);
    if (!tree || ascii === source || restoreFences(tree, ascii, source)) return tree;
    return trustedTree(satteri, source, standalone);
  } catch {
    return undefined;
  }
}

function trustedTree(
  { mdxToMdast }: Satteri,
  source: string,
  standalone: boolean,
): Root | undefined {
  const masked = maskCode(source);
  if (!masked) return undefined;
  const tree = mdxToMdast(masked.text, { position: true }) as Root;
  let stillMasked = masked.count;
  const fences: Span[] = [];
  const pending: Nodes[] = [tree];
  for (let node = pending.pop(); node; node = pending.pop()) {
    stillMasked -= unmask(node);
    if (standalone && lostParagraph(node)) return undefined;
    if (node.type === "code") fences.push(spanOf(node));
    let reached = 0;
    for (const child of childrenOf(node)) {
      const { start, end } = spanOf(child);
      // Sätteri moves a link definition out of the element around it.
      if (start < reached || isDoubtfulNode(source, child, node)) return undefined;
      reached = end;
      pending.push(child);
    }
  }
  return stillMasked === 0 && !hasOddProse(source, fences) ? tree : undefined;
}

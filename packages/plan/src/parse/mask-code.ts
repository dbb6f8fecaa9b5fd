import type { Nodes } from "mdast";

/**
 * A text in which every character that could start JavaScript is replaced. Sätteri's JavaScript
 * parser accepts code that remark rejects, and deeply nested code crashes it, so it must not see
 * any.
 */
export interface Masked {
  text: string;
  /** How many characters were replaced. */
  count: number;
}

const masks = ["\x01", "\x02", "\x03"];
/** Matches every `{`, except one that opens a short comment. */
const brace = /\{(?!\/\*(?:[^*{}\t]|\*(?!\/)){0,2000}\*\/\})/g;

/** Masks braces, imports and exports, and keeps the offsets. The text must hold no mask yet. */
export function maskCode(source: string): Masked {
  const text = source
    .replace(brace, "\x01")
    .replace(/^import\b/gm, "\x02mport")
    .replace(/^export\b/gm, "\x03xport");
  return { text, count: countMasks(text) };
}

/** Restores the masked characters in a code or front matter node, and returns how many there were. */
export function unmask(node: Nodes): number {
  if (node.type !== "code" && node.type !== "inlineCode" && node.type !== "yaml") return 0;
  let count = countMasks(node.value);
  if (count > 0) node.value = restore(node.value);
  if (node.type === "code" && node.meta) {
    count += countMasks(node.meta);
    node.meta = restore(node.meta);
  }
  return count;
}

function restore(text: string): string {
  return text.replaceAll("\x01", "{").replaceAll("\x02", "i").replaceAll("\x03", "e");
}

function countMasks(text: string): number {
  let count = 0;
  for (const mask of masks) {
    for (let at = text.indexOf(mask); at >= 0; at = text.indexOf(mask, at + 1)) count++;
  }
  return count;
}

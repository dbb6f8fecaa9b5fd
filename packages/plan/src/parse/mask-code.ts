import type { Nodes } from "mdast";

/**
 * A text in which nothing can open JavaScript. Sätteri's JavaScript parser accepts what remark's
 * refuses, and deep recursion in it kills the process, so it is given none to read.
 */
export interface Masked {
  text: string;
  /** How many characters were replaced. */
  count: number;
}

const masks: Record<string, string> = { "{": "\x01", i: "\x02", e: "\x03" };
const originals: Record<string, string> = { "\x01": "{", "\x02": "i", "\x03": "e" };
// biome-ignore lint/suspicious/noControlCharactersInRegex: the masks are characters that no plan has.
const mask = /[\x01-\x03]/g;
/** A brace, unless it holds one short comment, and the first letter of an import or export. */
const opener = /\{(?!\/\*(?:[^*{}\t]|\*(?!\/)){0,2000}\*\/\})|^i(?=mport\b)|^e(?=xport\b)/gm;

/** Masks a text and keeps its offsets, unless it already holds one of the masks. */
export function maskCode(source: string): Masked | undefined {
  if (Object.keys(originals).some((character) => source.includes(character))) return undefined;
  let count = 0;
  const text = source.replace(opener, (character) => {
    count++;
    return masks[character] ?? character;
  });
  return { text, count };
}

/** Puts back the characters of a node in which they are mere text, and tells how many it had. */
export function unmask(node: Nodes): number {
  let count = 0;
  const restore = (text: string): string =>
    text.replace(mask, (character) => {
      count++;
      return originals[character] ?? character;
    });
  if (node.type === "code" || node.type === "inlineCode" || node.type === "yaml") {
    node.value = restore(node.value);
  }
  if (node.type === "code" && node.meta) node.meta = restore(node.meta);
  return count;
}

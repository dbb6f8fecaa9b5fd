/**
 * The code in a node, without screen reader prefixes and labels, and with hidden characters
 * restored.
 */
export function codeText(node: Node): string {
  if (node instanceof Text) return node.data;
  if (node instanceof HTMLElement) {
    if (node.matches("pd-v,.x")) return "";
    if (node.dataset.code) return String.fromCodePoint(Number(`0x${node.dataset.code}`));
  }
  return [...node.childNodes].map(codeText).join("");
}

/**
 * A text with the same blocks and offsets, but only ASCII in it, entities included. When a tag is
 * closed inside a list or quote that it did not open in, Sätteri 0.11 aborts the process unless the
 * text is ASCII. So it reads this first, and the real text only if all was well.
 */
export function toAscii(text: string): string {
  const plain = text.replace(/&(?=#?\w{1,32};)/g, "x");
  return isAscii(plain) ? plain : plain.replace(/[\u0080-\uffff]/g, "x");
}

/** Whether a text is all ASCII, found much faster than a pattern would. */
export function isAscii(text: string): boolean {
  return Buffer.byteLength(text) === text.length;
}

/**
 * A text with the same blocks and offsets, but only ASCII in it, entities included. When a tag is
 * closed inside a list or quote that it did not open in, Sätteri 0.11 aborts the process unless the
 * text is ASCII. So it is given this text first, and the real one only if that went well.
 */
export function toAscii(text: string): string {
  return text.replace(/&(?=#?\w{1,32};)|[\u0080-\uffff]/g, "x");
}

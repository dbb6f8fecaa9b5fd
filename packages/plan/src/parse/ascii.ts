/**
 * Replaces entities and non-ASCII characters, keeping the same blocks and offsets. Sätteri 0.11
 * aborts the process when a tag is closed inside a list or quote that it did not open in, unless
 * the text is ASCII. So it parses this version first, and the real text only if that succeeds.
 */
export function toAscii(text: string): string {
  return text.replace(/&(?=#?\w{1,32};)|[\u0080-\uffff]/g, "x");
}

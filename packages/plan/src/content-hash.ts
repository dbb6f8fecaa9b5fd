import { hash } from "node:crypto";

/** A 16-digit hex hash of a text. CRLF and LF give the same hash. */
export function contentHash(text: string): string {
  return hash("sha256", text.replaceAll("\r\n", "\n")).slice(0, 16);
}

import { hash } from "node:crypto";

/** Sixteen hex digits that stand for a text, whatever its line endings. */
export function contentHash(text: string): string {
  return hash("sha256", text.replaceAll("\r\n", "\n")).slice(0, 16);
}

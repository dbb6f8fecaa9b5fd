import { createHash } from "node:crypto";

/** Sixteen hex digits that stand for a text, whatever its line endings. */
export function contentHash(text: string): string {
  return createHash("sha256").update(text.replaceAll("\r\n", "\n")).digest("hex").slice(0, 16);
}

import { revealHidden } from "@plandiff/core";

/**
 * Prose with LF line endings and its control characters spelt out. Bidirectional marks stay,
 * since right-to-left prose needs them.
 */
export function printable(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\t\n]/gu, revealHidden);
}

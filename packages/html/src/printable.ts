import { replaceHidden, revealHidden } from "@plandiff/core";

/**
 * Prose with LF line endings and its hidden characters spelt out. Bidirectional marks stay,
 * since right-to-left prose needs them.
 */
export function printable(text: string): string {
  return replaceHidden(text.replace(/\r\n?/g, "\n"), (character) =>
    /\p{Bidi_Control}/u.test(character) ? character : revealHidden(character),
  );
}

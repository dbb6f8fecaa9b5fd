/**
 * Characters that are invisible, or that move or reorder the text around them: controls other
 * than tab and LF, bidirectional controls, zero-width spaces and the Unicode line separators.
 */
export const hiddenCharacter = /[^\P{Cc}\t\n]|[\p{Bidi_Control}\u200b\u2028\u2029\u2060\ufeff]/u;

const hiddenCharacters = new RegExp(hiddenCharacter, "gu");

/** A character's name in the form `U+202E`. */
export function codePointName(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Spells out hidden characters, so that the text is safe in a terminal or a message. */
export function revealHidden(text: string): string {
  return text.replace(hiddenCharacters, (character) => `<${codePointName(character)}>`);
}

/** A user's text for a message: on one line, cut short and in backticks. */
export function quote(text: string): string {
  const short = text.length > 80 ? `${text.slice(0, 79).replace(/[\ud800-\udbff]$/, "")}…` : text;
  return `\`${revealHidden(short).replaceAll("\n", "<U+000A>")}\``;
}

/** A count with its noun: `1 line`, `2 lines`. */
export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

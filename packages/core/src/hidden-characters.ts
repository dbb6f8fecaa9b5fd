/**
 * Characters that draw nothing, or that move or reorder the text around them: controls other than
 * tab and LF, the Unicode line separators, and all format and default-ignorable characters.
 */
export const invisible = /[^\P{Cc}\t\n]|[\p{Cf}\p{Default_Ignorable_Code_Point}\u2028\u2029]/u;

/** Quicker to test than `invisible`, and it rules out most text. */
const beyondPlainAscii = /[^\t\n -~]/;

/** A pattern for one visible letter or combining mark of the named scripts. */
function letterOf(scripts: string): string {
  const inScripts = scripts.replace(/\s*(\w+)/g, "\\p{Script_Extensions=$1}");
  return String.raw`[[${inScripts}]&&[\p{L}\p{M}]&&\P{Default_Ignorable_Code_Point}]`;
}

const usesJoiners = letterOf(`Arabic Syriac Nko Mongolian Devanagari Bengali Gurmukhi Gujarati Oriya
  Tamil Telugu Kannada Malayalam Sinhala Myanmar Khmer`);
const hasNoSpaces = letterOf("Thai Lao Khmer Myanmar");

/** Where ordinary text needs such a character. A second one in a row is never needed. */
const ordinaryUses = [
  // Emoji, with their joiners, variation selectors and flag tags.
  String.raw`\p{RGI_Emoji}`,
  String.raw`(?<=\p{Extended_Pictographic})[\ufe0e\ufe0f]`,
  // A joiner or non-joiner inside a word, or after a mark such as the virama that ends one.
  String.raw`(?<=${usesJoiners})[\u200c\u200d](?=${usesJoiners})`,
  String.raw`(?<=[${usesJoiners}&&\p{M}&&\P{Script=Inherited}])[\u200c\u200d]`,
  // A zero-width space between words.
  String.raw`(?<=${hasNoSpaces})\u200b(?=${hasNoSpaces})`,
  // A selector for one form of a letter.
  String.raw`(?<=\p{Ideographic})[\ufe00-\ufe02\u{e0100}-\u{e01ef}]`,
  String.raw`(?<=${letterOf("Mongolian")})[\u180b-\u180f]`,
  // The Arabic, Syriac and Kaithi number signs, which are format characters but are drawn.
  String.raw`[\u0600-\u0605\u06dd\u070f\u0890\u0891\u08e2\u{110bd}\u{110cd}]`,
];

/** Compiled on first use, since the list of emoji is long and most text never needs it. */
let ordinaryOrHidden: RegExp | undefined;

/** A character that a reader would not see, and its offset in the text. */
export interface HiddenCharacter {
  character: string;
  index: number;
}

/** The invisible characters of a text, except those that an emoji or a script needs. */
export function findHidden(text: string): HiddenCharacter[] {
  if (!beyondPlainAscii.test(text) || !invisible.test(text)) return [];
  // Looking ahead spares each plain character a try of every emoji. A keycap starts with a plain one.
  const worthTrying = String.raw`(?=[#*\d]?[^\t\n -~])`;
  ordinaryOrHidden ??= new RegExp(
    `${worthTrying}(?:${ordinaryUses.join("|")}|(${invisible.source}))`,
    "gv",
  );
  const found: HiddenCharacter[] = [];
  for (const { 1: character, index } of text.matchAll(ordinaryOrHidden)) {
    if (character) found.push({ character, index });
  }
  return found;
}

/** Replaces each character that `findHidden` finds. */
export function replaceHidden(text: string, replace: (character: string) => string): string {
  let result = "";
  let at = 0;
  for (const { character, index } of findHidden(text)) {
    result += text.slice(at, index) + replace(character);
    at = index + character.length;
  }
  return result + text.slice(at);
}

/** A character's name in the form `U+202E`. */
export function codePointName(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Spells out hidden characters, so that the text is safe in a terminal or a message. */
export function revealHidden(text: string): string {
  return replaceHidden(text, (character) => `<${codePointName(character)}>`);
}

import { expect, test } from "vitest";
import { codePointName, revealHidden } from "./hidden-characters.ts";

test("every default-ignorable character is spelt out between Latin letters", () => {
  const missed = [];
  for (let code = 0; code <= 0xe0fff; code++) {
    const character = String.fromCodePoint(code);
    if (!/\p{Default_Ignorable_Code_Point}/u.test(character)) continue;
    const name = codePointName(character);
    if (revealHidden(`a${character}b`) !== `a<${name}>b`) missed.push(name);
  }
  expect(missed).toEqual([]);
});

test.each([
  ["a family", "👨\u200d👩\u200d👧"],
  ["a profession with a skin tone", "👩🏽\u200d💻"],
  ["a rainbow flag", "🏳\ufe0f\u200d🌈"],
  ["Scotland's flag", "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}"],
  ["a keycap", "1\ufe0f\u20e3"],
  ["emoji and text styles", "⚠\ufe0f ✅\ufe0f ↩\ufe0e"],
  ["Persian", "می\u200cروم"],
  ["Hindi", "क्\u200dष"],
  ["the end of a Malayalam word", "അവന്\u200d "],
  ["Thai", "ภาษา\u200bไทย"],
  ["a Japanese name", "葛\u{e0100}城"],
  ["Mongolian", "ᠭ\u180bᠠ"],
  ["the end of an Arabic verse", "\u06dd١"],
])("leaves %s alone", (_, text) => {
  expect(revealHidden(text)).toBe(text);
});

test.each([
  ["a\ufff9b", "a<U+FFF9>b"],
  ["1\ufe0f", "1<U+FE0F>"],
  ["😀\u200d😀", "😀<U+200D>😀"],
  ["⚠\ufe0f\ufe0f", "⚠\ufe0f<U+FE0F>"],
  ["😀\u{e0100}", "😀<U+E0100>"],
  ["🏴\u{e0072}\u{e006d}\u{e007f}", "🏴<U+E0072><U+E006D><U+E007F>"],
  ["می\u200c\u200cروم", "می<U+200C><U+200C>روم"],
  ["می\u200c = 1", "می<U+200C> = 1"],
  ["葛\u{e0100}\u{e0101}", "葛\u{e0100}<U+E0101>"],
  ["ᠭ\u180b\u180b", "ᠭ\u180b<U+180B>"],
  ["한\u3164글", "한<U+3164>글"],
])("spells out what %j does not need", (text, expected) => {
  expect(revealHidden(text)).toBe(expected);
});

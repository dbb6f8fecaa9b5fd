/** A line cut into words, runs of white space and single other characters. */
export interface Words {
  /** A hash of each word, with its weight in the low bits. */
  hashes: number[];
  /** The offset at which each word ends. */
  ends: number[];
}

// Scripts written without spaces go character by character. A mark or a joiner stays with its base.
const unicodeWord =
  /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}\p{M}_$])+|\p{RI}{2}|.(?:[\p{M}\p{Emoji_Modifier}]|\u200d.?)*/suy;

/** The bits of a hash that hold the word's weight: its length, or 0 for white space. */
export const weightBits = 7;
/** Caps a word's weight, so that one long name cannot outweigh the rest of its line. */
const maxWeight = 4;

const [punctuation, space, letter] = [0, 1, 2];
const asciiKinds = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[ \t]/.test(character)) return space;
  return /[\w$]/.test(character) ? letter : punctuation;
});

function mix(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

/** Cuts a line into words. An ASCII word is found and hashed in one pass. */
export function splitWords(text: string): Words {
  const hashes: number[] = [];
  const ends: number[] = [];
  // Past the end this returns NUL, which counts as punctuation and so ends any word.
  const codeAt = (at: number): number => (at < text.length ? text.charCodeAt(at) : 0);
  for (let at = 0, code = codeAt(0); at < text.length; ) {
    const start = at;
    const isAscii = code < 128;
    const kind = isAscii ? asciiKinds[code] : punctuation;
    let hash = 0x811c9dc5 | 0;
    do {
      hash = mix(hash, code);
      code = codeAt(++at);
    } while (kind !== punctuation && code < 128 && asciiKinds[code] === kind);
    if (kind !== space && (!isAscii || code >= 128)) {
      unicodeWord.lastIndex = start;
      unicodeWord.test(text);
      for (; at < unicodeWord.lastIndex; code = codeAt(++at)) hash = mix(hash, code);
    }
    // 30 bits stay a small integer in every engine.
    hashes.push(
      ((hash << 3) & 0x3fffffff) | (kind === space ? 0 : Math.min(at - start, maxWeight)),
    );
    ends.push(at);
  }
  return { hashes, ends };
}

/** A line cut into words, runs of white space and single other characters. */
export interface Words {
  text: string;
  /** A hash of each word. */
  hashes: number[];
  /** The offset at which each word ends. */
  ends: number[];
}

// Scripts written without spaces go character by character. A mark or a joiner stays with its base.
const unicodeWord =
  /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}\p{M}_$])+|\p{RI}{2}|.(?:[\p{M}\p{Emoji_Modifier}]|\u200d.?)*/suy;

function isAsciiWord(code: number): boolean {
  const lower = code | 32;
  return (lower >= 97 && lower <= 122) || (code >= 48 && code <= 57) || code === 95 || code === 36;
}

/** Whether a character code is a space or a tab. */
export function isSpace(code: number): boolean {
  return code === 32 || code === 9;
}

/** Cuts a line into words. */
export function splitWords(text: string): Words {
  const hashes: number[] = [];
  const ends: number[] = [];
  for (let start = 0; start < text.length; ) {
    const end = wordEnd(text, start);
    let hash = 0x811c9dc5;
    for (; start < end; start++) hash = Math.imul(hash ^ text.charCodeAt(start), 0x01000193);
    // 30 bits stay a small integer in every engine.
    hashes.push(hash >>> 2);
    ends.push(end);
  }
  return { text, hashes, ends };
}

function wordEnd(text: string, start: number): number {
  const first = text.charCodeAt(start);
  let end = start + 1;
  if (isSpace(first)) {
    while (end < text.length && isSpace(text.charCodeAt(end))) end++;
    return end;
  }
  if (first < 128) {
    if (isAsciiWord(first)) while (end < text.length && isAsciiWord(text.charCodeAt(end))) end++;
    if (end === text.length || text.charCodeAt(end) < 128) return end;
  }
  unicodeWord.lastIndex = start;
  return unicodeWord.test(text) ? unicodeWord.lastIndex : end;
}

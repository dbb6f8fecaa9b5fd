/** Escapes, inline code and comments, which open nothing, then tags, brackets and emphasis. */
const token =
  /\\.|(`+)(?!`)(?:.{0,4000}?[^`]\1(?!`))?|\{\/\*.{0,4000}?\*\/\}|<(?:\/?[A-Za-z](?:[^<>"']|"[^"]{0,999}"|'[^']{0,999}'){0,999}|\/?)>|[[\]{}()]|\*+|_+|~+/gs;
const voidTag = /^<(?:br|hr|img|input|source|wbr)\b|[^<]\/>$/;
const openerOf: Record<string, string> = { "]": "[", "}": "{", ")": "(" };
const word = /[\p{L}\p{N}]/u;
/** Broadly: Hangul letters, and everything from the CJK radicals up. */
const cjk = /[\u1100-\u11ff\u2e80-\uffff]/;

/** The marks of one kind that are still open, and the deepest nesting closed inside each. */
interface Open {
  /** For emphasis, how many marks each run has left. */
  sizes: number[];
  heights: number[];
}

/**
 * How deep a paragraph's raw text nests, up to just past `limit`, and how many tags stay open after
 * it. A bracket or an emphasis mark counts only once it is closed: alone it is text.
 */
export function inlineDepth(
  text: string,
  openTags: number,
  limit: number,
): { depth: number; openTags: number } {
  const open: Record<string, Open> = {};
  let tags = openTags;
  let depth = 0;

  const push = (mark: string, size: number): void => {
    open[mark] ??= { sizes: [], heights: [] };
    open[mark].sizes.push(size);
    open[mark].heights.push(0);
  };
  /** Closes as many marks as it can, and returns how many are left. */
  const close = (mark: string, size: number): number => {
    const { sizes = [], heights = [] } = open[mark] ?? {};
    let left = size;
    while (left > 0 && sizes.length > 0) {
      const available = sizes.pop() ?? 0;
      const used = Math.min(left, available);
      // Two marks make one level of strong emphasis.
      const height = (heights.pop() ?? 0) + Math.ceil(used / 2);
      left -= used;
      depth = Math.max(depth, height);
      if (used < available) push(mark, available - used);
      if (heights.length > 0) heights.push(Math.max(heights.pop() ?? 0, height));
    }
    return left;
  };

  token.lastIndex = 0;
  for (let match = token.exec(text); match && depth <= limit; match = token.exec(text)) {
    const [found] = match;
    const mark = found.charAt(0);
    if (mark === "<") {
      if (!voidTag.test(found)) tags = Math.max(0, tags + (found[1] === "/" ? -1 : 1));
      depth = Math.max(depth, tags);
    } else if ("*_~".includes(mark)) {
      const before = text[match.index - 1] ?? " ";
      const after = text[token.lastIndex] ?? " ";
      if (mark === "~" ? found.length > 2 : mark === "_" && word.test(before) && word.test(after))
        continue;
      const left = flanks(before, after) ? close(mark, found.length) : found.length;
      if (left > 0 && flanks(after, before)) push(mark, left);
    } else if (found.length === 1 && "[{(".includes(mark)) {
      push(mark, 1);
    } else if (openerOf[found]) {
      close(openerOf[found], 1);
    }
  }
  // A tag that opens after some text has to close in the same paragraph.
  return { depth, openTags: /^\s*</.test(text) ? tags : Math.min(tags, openTags) };
}

/**
 * Whether emphasis marks can open or close towards their `inner` side. This is CommonMark's flanking
 * rule, except that beside CJK text they always can.
 */
function flanks(inner: string, outer: string): boolean {
  return /\S/.test(inner) && (word.test(inner) || !word.test(outer) || cjk.test(inner + outer));
}

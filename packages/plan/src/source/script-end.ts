const template = /`(?:[^`\\]|\\.)*`/sy;
const token =
  /[{}()[\]]|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`|\/\*.*?\*\/|\/\/[^\n]*|\n[ \t]*\r?\n/gs;

/** Where the template string that opens at `start` ends, if it does. */
export function templateEnd(source: string, start: number): number | undefined {
  template.lastIndex = start;
  return template.test(source) ? template.lastIndex : undefined;
}

/** Where the import or export at `start` ends: at an empty line outside any string or bracket. */
export function moduleCodeEnd(source: string, start: number): number | undefined {
  token.lastIndex = start;
  let depth = 0;
  for (let match = token.exec(source); match; match = token.exec(source)) {
    const first = match[0].charAt(0);
    if ("{([".includes(first)) depth++;
    else if ("})]".includes(first)) depth--;
    else if (first === "\n" && depth <= 0) return match.index;
  }
  return depth > 0 ? undefined : source.length;
}

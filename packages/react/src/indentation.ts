// The stylesheet has a rule for each width, since a strict CSP refuses a style attribute.
const maxSpaces = 24;
const maxTabs = 6;

/** No line this short wraps, even on a phone. */
const alwaysFits = 24;

/** How far a line's wrapped part is indented: an even number of columns, or tabs as in `2t`. */
export function wrapIndent(text: string): string | undefined {
  const [first] = text;
  if (first !== " " && first !== "\t") return undefined;
  let count = 1;
  while (text[count] === first) count++;
  if (first === "\t") return `${Math.min(count, maxTabs)}t`;
  return text.length > alwaysFits ? `${Math.min(count + (count % 2), maxSpaces)}` : undefined;
}

// The stylesheet has a rule for each width, since a strict CSP refuses a style attribute.
const maxSpaces = 24;
const maxTabs = 6;

/** No line this short wraps, even on a phone. */
const alwaysFits = 24;

/** How far a line's wrapped part is indented: an even number of columns, or tabs as in `2t`. */
export function wrapIndent(text: string): string | undefined {
  const first = text[0];
  if (first !== " " && first !== "\t") return undefined;
  let count = 1;
  while (text[count] === first) count++;
  if (first === "\t") return `${Math.min(count, maxTabs)}t`;
  return text.length > alwaysFits ? `${Math.min(count + (count % 2), maxSpaces)}` : undefined;
}

/** The columns that a phone has for code. */
const narrowestRow = 28;

/**
 * Keeps a line's indentation on one row with its first word, if that word may not fit. A browser
 * would move the word down and leave a blank row. `html` is the markup of `text`.
 */
export function holdIndent(text: string, html: string): string {
  const indent = text.search(/[^ \t]/);
  if (indent <= 0 || indent > maxSpaces) return html;
  const space = text.indexOf(" ", indent);
  const wordLength = (space < 0 ? text.length : space) - indent;
  if ((text[0] === "\t" ? 4 * indent : indent) + wordLength <= narrowestRow) return html;
  // Tokens and word marks may divide the indentation.
  return html.replace(/^(?:<[^>]+>|[ \t])+/, (start) =>
    start.replace(/(?<=^|>)[ \t]+/g, "<pd-i>$&</pd-i>"),
  );
}

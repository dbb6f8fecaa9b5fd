import type { TextLine } from "@plandiff/core";

/** A file's lines as a diff's author saw them, and the way back. */
export interface FileView {
  lines: readonly TextLine[];
  /** Whether LF and CRLF count as different. */
  exactEndings: boolean;
  /** Puts back what the view left out. */
  restore(lines: TextLine[]): TextLine[];
}

const bom = "\ufeff";

/** Whether most lines end in CRLF. There is no answer where no line has an ending. */
export function usesCrlf(lines: readonly TextLine[]): boolean | undefined {
  let [ended, crlf] = [0, 0];
  for (const { cr, noNewline } of lines) {
    if (noNewline) continue;
    ended++;
    if (cr) crlf++;
  }
  return ended > 0 ? crlf * 2 > ended : undefined;
}

/**
 * Authors do not type what they cannot see. So line endings, a byte order mark and a missing final
 * newline count only for a diff that shows them; for any other, the file keeps its own.
 */
export function viewFile(file: readonly TextLine[], shown: readonly TextLine[]): FileView {
  const [first] = file;
  const hidesBom = first?.text.startsWith(bom) && !shown.some(({ text }) => text.startsWith(bom));
  const hidesEnd = file.at(-1)?.noNewline && !shown.some((line) => line.noNewline);

  let lines = file;
  if (first && hidesBom) lines = lines.with(0, { ...first, text: first.text.slice(1) });
  const last = lines.at(-1);
  if (last && hidesEnd) {
    lines = lines.with(-1, { text: last.text, ...(usesCrlf(file) && { cr: true }) });
  }
  return {
    lines,
    exactEndings:
      shown.some(({ cr }) => cr) && shown.some(({ cr, noNewline }) => !cr && !noNewline),
    restore(result) {
      if (hidesBom && result[0]) result[0] = { ...result[0], text: bom + result[0].text };
      const end = result.at(-1);
      // An empty last line exists only by its newline.
      if (hidesEnd && end?.text) {
        result[result.length - 1] = { text: end.text, cr: file.at(-1)?.cr, noNewline: true };
      }
      return result;
    },
  };
}

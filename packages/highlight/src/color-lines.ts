import type { ViewLine } from "@plandiff/diff";
import { openComment } from "./open-comment.ts";
import { tokenize } from "./tokenizer.ts";

/** A longer line is shown whole, with no colour and no word marks. */
export const maxColoredLength = 1000;

/**
 * Sets the syntax spans of consecutive lines of one file. `midFile` says that lines may come
 * before them, in which a comment could have opened.
 */
export function colorLines(lines: readonly ViewLine[], language: string, midFile: boolean): void {
  const texts = lines.map(({ text }) =>
    text.length > maxColoredLength ? "" : withoutBreaks(text),
  );
  const opener = midFile ? openComment(texts, language) : undefined;
  const tokens = tokenize(opener ? [opener, ...texts] : texts, language);
  lines.forEach((line, index) => {
    const spans = tokens[opener ? index + 1 : index];
    const isColored = spans && (spans.length > 2 || Boolean(spans[1]));
    if (isColored && spans[spans.length - 2] === line.text.length) line.spans = spans;
    else if (line.spans) line.spans = undefined;
  });
}

/** A CR is a character here, but the tokenizer would take it for a line ending. */
function withoutBreaks(text: string): string {
  return text.includes("\r") ? text.replaceAll("\r", " ") : text;
}

import type { ViewLine } from "@plandiff/core";
import { guessOpenComment } from "./open-comment.ts";
import { tokenize } from "./tokenizer.ts";

/** A longer line is shown whole, with no colour and no word marks. */
export const maxColoredLength = 1000;

/**
 * Sets the syntax spans of consecutive lines of one file. `midFile` says that lines may come
 * before them, in which a comment could have opened. Only the first `count` lines are coloured.
 */
export function colorLines(
  lines: readonly ViewLine[],
  language: string,
  midFile: boolean,
  count = lines.length,
): void {
  const texts = lines.map(({ text }) =>
    text.length > maxColoredLength ? "" : withoutBreaks(text),
  );
  const opener = midFile ? guessOpenComment(texts, language) : undefined;
  const wanted = texts.slice(0, count);
  const tokens = tokenize(opener ? [opener, ...wanted] : wanted, language);
  for (let index = 0; index < count; index++) {
    const line = lines[index] as ViewLine;
    const spans = tokens[opener ? index + 1 : index];
    const isColored = spans && (spans.length > 2 || Boolean(spans[1]));
    line.spans = isColored && spans[spans.length - 2] === line.text.length ? spans : undefined;
  }
}

/** A CR is a character here, but the tokenizer would take it for a line ending. */
function withoutBreaks(text: string): string {
  return text.includes("\r") ? text.replaceAll("\r", " ") : text;
}

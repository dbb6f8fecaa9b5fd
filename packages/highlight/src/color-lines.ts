import { maxColoredLength, type ViewLine } from "@plandiff/core";
import { guessOpenComment } from "./open-comment.ts";
import { guessOpenSection } from "./open-section.ts";
import { tokenize } from "./tokenizer.ts";

/**
 * Sets the syntax spans of consecutive lines of one file. `midFile` says that lines may come
 * before them, in which a comment or a script could have opened. Only the first `count` lines are
 * coloured.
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
  const openers = midFile ? guessOpeners(texts, language) : [];
  const tokens = tokenize(openers.concat(texts.slice(0, count)), language);
  for (let index = 0; index < count; index++) {
    const line = lines[index] as ViewLine;
    const spans = tokens[openers.length + index];
    const isColored = spans && (spans.length > 2 || Boolean(spans[1]));
    line.spans = isColored && spans[spans.length - 2] === line.text.length ? spans : undefined;
  }
}

/** The lines that would have opened whatever these lines begin in. */
function guessOpeners(lines: readonly string[], language: string): string[] {
  const section = guessOpenSection(lines, language);
  const comment = guessOpenComment(lines, section?.language ?? language);
  return [section?.opener, comment].filter((opener) => opener !== undefined);
}

/** A CR is a character here, but the tokenizer would take it for a line ending. */
function withoutBreaks(text: string): string {
  return text.includes("\r") ? text.replaceAll("\r", " ") : text;
}

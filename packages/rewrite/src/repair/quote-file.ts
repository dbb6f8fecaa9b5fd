import type { TextLine } from "@plandiff/core";
import type { DiffBlock } from "@plandiff/plan";
import type { TextFile } from "@plandiff/verify";
import { lineAt, strictnessOf } from "@plandiff/verify";

/**
 * Gives a file's lines as a diff would quote them: with a CR, a byte order mark or a missing newline
 * only if the diff shows such things already.
 */
export function quoteFile({ diff }: DiffBlock, file: TextFile): (index: number) => TextLine {
  const shown = diff.hunks.flatMap(({ lines }) => lines);
  const search = { file, wanted: [], strictness: strictnessOf(shown) };
  const showsCr = shown.some(({ cr }) => cr);
  return (index) => {
    const { text = "", cr, noNewline } = lineAt(search, index) ?? {};
    return { text, cr: showsCr ? cr : undefined, noNewline };
  };
}

/** Whether a fence can hold these lines. Markdown would end a line at a CR inside it. */
export function canBeQuoted(lines: readonly TextLine[]): boolean {
  return !lines.some(({ text }) => /[\r\0]/.test(text));
}

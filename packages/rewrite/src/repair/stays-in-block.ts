import type { TextLine } from "@plandiff/core";
import { sideLines } from "@plandiff/diff";
import type { LooseFile } from "./loose-file.ts";
import { hasChanges, type TypedHunk } from "./typed-hunks.ts";

const onlyClosers = /^(?:[\s\]});,]|end\b)*$/;
const opensBlock = /[[{(:]\s*$/;

/**
 * Whether the lines below an elision, found at `at`, are in the block that their author meant. Closing
 * brackets end the block that is open above the elision, and a heading that is shown only as context
 * holds the deeper lines. Any other elision may stand for the end of a block too.
 */
export function staysInBlock(
  old: readonly TextLine[],
  at: number,
  above: TypedHunk,
  loose: LooseFile,
): boolean {
  const shown = sideLines(above.lines, "old");
  const isClosing = old.every(({ text }) => onlyClosers.test(text));
  const hasHeading = !hasChanges(above) && opensBlock.test(shown.at(-1)?.text ?? "");
  if (shown.length === 0 || !(isClosing || hasHeading)) return true;
  const start = loose.find(shown)?.findLast((place) => place + shown.length <= at);
  if (start === undefined) return false;

  const depths = (from: number, to: number): number[] =>
    loose.file.lines
      .slice(from, to)
      .map(({ text }) => text.search(/\S/))
      .filter((depth) => depth >= 0);
  const end = start + shown.length;
  const [outer = 0, own = 0] = [depths(start, end).at(-1), depths(at, at + old.length)[0]];
  const floor = outer < own ? outer : isClosing ? own : -1;
  return depths(end, at).every((depth) => depth > floor);
}

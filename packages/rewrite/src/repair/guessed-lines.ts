import { quote } from "@plandiff/core";
import { sideLines } from "@plandiff/diff";
import {
  type Annotation,
  type DiffBlock,
  type Document,
  formatLines,
  type Plan,
  report,
} from "@plandiff/plan";
import type { Step } from "@plandiff/verify";
import { isGuess } from "@plandiff/verify";
import { numberHunks } from "../block/edit-block.ts";
import { placedHunks } from "../block/renumber.ts";

/**
 * The annotations that name lines by number in a diff that has no numbers. Each is given by a key
 * that stays the same when a repair numbers the diff.
 */
export function guessedAnnotations({ source, flawed, malformed }: Plan): string[] {
  return [...flawed, ...malformed].flatMap((block) =>
    block.type === "diff" && block.diff.hunks.some(({ header }) => !header)
      ? block.annotations.map((annotation) => keyOf(source, block, annotation))
      : [],
  );
}

function keyOf(source: string, { file }: DiffBlock, { node }: Annotation): string {
  return `${file}\n${source.slice(node.position?.start.offset, node.position?.end.offset)}`;
}

/** Warns about each of the `guessed` annotations of a diff that covers no changed line. */
export function reportGuessedLines(
  document: Document,
  { change, match }: Step,
  guessed: ReadonlySet<string>,
): void {
  const { block } = change;
  if (!match || isGuess(change, match)) return;
  for (const annotation of block.annotations) {
    if (!guessed.has(keyOf(document.source, block, annotation))) continue;
    const { side, start, end } = annotation;
    const covered = numberHunks(placedHunks(change, match)).flatMap((hunk) => {
      const first = hunk.header?.[`${side}Start`] ?? 0;
      const lines = sideLines(hunk.lines, side);
      return lines.filter((_, offset) => first + offset >= start && first + offset <= end);
    });
    // An annotation on no line at all has an error, once the diff has its numbers.
    if (!covered[0] || covered.some(({ kind }) => kind !== "context")) continue;
    report(document, annotation.linesAttribute, {
      rule: "guessed-lines",
      message: `Found \`lines="${formatLines(start, end)}"\` on the unchanged line ${quote(covered[0].text)}, expected a changed line, since the diff had no numbers to count by`,
      hint: 'If another line was meant, write `on="…"` with some of its text.',
    });
  }
}

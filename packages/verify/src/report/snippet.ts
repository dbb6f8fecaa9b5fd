import { quote } from "@plandiff/core";
import { type Document, reportInFence, type SnippetBlock } from "@plandiff/plan";
import type { TextFile } from "../code/text-file.ts";
import { findLines, matchesAt, type Search, strictnessOf } from "../match/search.ts";
import { closestPlace } from "./closest-place.ts";
import { describeDifference } from "./difference.ts";
import { describeOffset } from "./placement.ts";
import { setValue, shiftAnnotation } from "./renumber.ts";
import { reportOnBlock } from "./report-at.ts";

/**
 * Looks for a snippet in each version of its file: as it is, then before and after the plan's
 * diffs. Tells whether one of them has it.
 */
export function verifySnippet(
  document: Document,
  block: SnippetBlock,
  path: string,
  versions: () => Iterable<TextFile>,
): boolean {
  const strictness = strictnessOf(block.lines);
  const searchIn = (file: TextFile): Search => ({ file, wanted: block.lines, strictness });
  const declared = block.startLine - 1;
  for (const file of versions()) if (matchesAt(searchIn(file), declared)) return true;

  for (const file of versions()) {
    const found = [...findLines(searchIn(file))];
    if (found.length === 0) continue;
    // A snippet that shows no numbers makes no claim about them.
    if (block.startLineAttribute || block.showLineNumbers)
      reportMoved(document, block, path, found);
    return true;
  }

  const [file] = versions();
  if (file) {
    const search = searchIn(file);
    const { index, ...difference } = describeDifference(
      search,
      closestPlace(search, declared),
      quote(path),
    );
    reportInFence(document, block.fence, index + 1, { rule: "conflict", ...difference });
  } else {
    reportOnBlock(document, block, {
      rule: "conflict",
      message: `Found a snippet of ${quote(path)}, expected that file to exist`,
      hint: "For code that is in no file, leave `file` out.",
    });
  }
  return false;
}

function reportMoved(
  document: Document,
  block: SnippetBlock,
  path: string,
  found: readonly number[],
): void {
  const { source } = document;
  const distance = (at: number): number => Math.abs(at + 1 - block.startLine);
  const line = found.reduce((a, b) => (distance(b) < distance(a) ? b : a)) + 1;
  const offset = line - block.startLine;
  const afterName = (block.node.position?.start.offset ?? 0) + "<CodeSnippet".length;
  const edits = [
    block.startLineAttribute
      ? setValue(source, block.startLineAttribute, `${line}`)
      : { start: afterName, end: afterName, text: ` startLine="${line}"` },
    ...block.annotations.map((annotation) => shiftAnnotation(source, annotation, offset)),
  ];
  reportOnBlock(document, block, {
    rule: "moved-lines",
    message: `Found this snippet at line ${line} of ${quote(path)}, ${describeOffset(offset)}, expected it at line ${block.startLine}`,
    hint: `Write \`startLine="${line}"\`, and move its annotations as far.`,
    ...(found.length === 1 && { edits }),
  });
}

import { quote } from "@plandiff/core";
import { type Document, reportInFence, type SnippetBlock } from "@plandiff/plan";
import type { TextFile } from "../files/text-file.ts";
import { findLines, matchesAt, type Search, strictnessOf } from "../match/search.ts";
import { closestPlace } from "./closest-place.ts";
import { describeDifference } from "./difference.ts";
import { describeOffset } from "./placement.ts";
import { reportOnBlock } from "./report-at.ts";

/**
 * Looks for a snippet in each version of its file: as it is, then before and after the plan's
 * diffs. If it has moved to just one place, `movedTo` is that index.
 */
export function verifySnippet(
  document: Document,
  block: SnippetBlock,
  path: string,
  versions: () => Iterable<TextFile>,
): { isFound: boolean; movedTo?: number } {
  const declared = block.startLine - 1;
  for (const file of versions())
    if (matchesAt(searchIn(block, file), declared)) return { isFound: true };

  for (const file of versions()) {
    const found = findSnippet(block, file);
    if (!found) continue;
    // A snippet that shows no numbers makes no claim about them.
    if (block.startLineAttribute || block.showLineNumbers)
      reportMoved(document, block, path, found.at + 1);
    return { isFound: true, movedTo: found.isOnly ? found.at : undefined };
  }

  const [file] = versions();
  if (file) {
    const search = searchIn(block, file);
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
  return { isFound: false };
}

/** The index of the place in a file that has a snippet's lines and is nearest to its `startLine`. */
export function findSnippet(
  block: SnippetBlock,
  file: TextFile,
): { at: number; isOnly: boolean } | undefined {
  const distance = (at: number): number => Math.abs(at + 1 - block.startLine);
  const [at, rival] = [...findLines(searchIn(block, file))].sort(
    (a, b) => distance(a) - distance(b),
  );
  return at === undefined ? undefined : { at, isOnly: rival === undefined };
}

function searchIn({ lines }: SnippetBlock, file: TextFile): Search {
  return { file, wanted: lines, strictness: strictnessOf(lines) };
}

function reportMoved(document: Document, block: SnippetBlock, path: string, line: number): void {
  const offset = line - block.startLine;
  reportOnBlock(document, block, {
    rule: "moved-lines",
    message: `Found this snippet at line ${line} of ${quote(path)}, ${describeOffset(offset)}, expected it at line ${block.startLine}`,
    hint: `Write \`startLine="${line}"\`, and move its annotations as far.`,
  });
}

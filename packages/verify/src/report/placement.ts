import { plural, quote } from "@plandiff/core";
import type { Document } from "@plandiff/plan";
import type { Change } from "../match/change.ts";
import { type Match, mayBeMisquoted } from "../match/match-change.ts";
import { reportOnBlock, reportOnHunk } from "./report-at.ts";

/** How far lines are from where a plan says, as in `3 lines lower (offset +3)`. */
export function describeOffset(offset: number): string {
  const direction = offset > 0 ? `lower (offset +${offset})` : `higher (offset ${offset})`;
  return `${plural(Math.abs(offset), "line")} ${direction}`;
}

/** Warns about each hunk that is not where its header says, or whose place or state is a guess. */
export function reportPlacement(document: Document, change: Change, match: Match): void {
  const { block, paths, hunks } = change;
  const { side, places, tied } = match;
  const file = quote(paths[side] ?? block.file);
  if (tied) {
    reportOnBlock(document, block, {
      rule: "ambiguous-match",
      message: `Found both the old and the new side in ${file}, expected one of them`,
      hint: "Show more context, so that the two can be told apart.",
    });
    return;
  }
  for (const [index, { at, offset, rival, outsideSection }] of places.entries()) {
    const { skipped = 0, section = "" } = hunks[index] ?? {};
    const line = at + 1 - skipped;
    const ambiguous = (message: string, hint: string): void =>
      reportOnHunk(document, block, index, { rule: "ambiguous-match", message, hint });
    if (rival !== undefined) {
      ambiguous(
        `Found a hunk that fits ${file} at line ${line} and at line ${line + rival - at}, expected one place`,
        "Show more context, or give every hunk of this diff its right `@@` header.",
      );
    } else if (outsideSection) {
      ambiguous(
        `Found a hunk that fits ${file} at line ${line}, expected it under ${quote(section)}, which its \`@@\` line names`,
        "Correct the hunk's lines, or the text after `@@`.",
      );
    } else if (mayBeMisquoted(change, match, index)) {
      ambiguous(
        `Found a removal whose lines are not in ${file}, expected context on both sides to show that they were removed, and not misquoted`,
        "Show a line above and a line below the removed ones.",
      );
    } else if (offset !== 0) {
      reportOnHunk(document, block, index, {
        rule: "moved-lines",
        message: `Found this hunk at line ${line} of ${file}, ${describeOffset(offset)}, expected it where its header says`,
        hint: "Correct the header, and move its annotations as far.",
      });
    }
  }
}

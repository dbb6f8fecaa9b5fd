import { type Edit, plural, quote } from "@plandiff/core";
import type { Document } from "@plandiff/plan";
import type { Change } from "./change.ts";
import { type Match, mayBeMisquoted } from "./match.ts";
import { reportOnBlock, reportOnHunk } from "./report.ts";

/** How far lines are from where a plan says, as in `3 lines lower (offset +3)`. */
export function describeOffset(offset: number): string {
  const direction = offset > 0 ? `lower (offset +${offset})` : `higher (offset ${offset})`;
  return `${plural(Math.abs(offset), "line")} ${direction}`;
}

/** Warns about each hunk that is not where its header says, or whose place or state is a guess. */
export function reportDoubts(
  document: Document,
  change: Change,
  match: Match,
  edits: readonly Edit[][] | undefined,
): void {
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
  for (const [index, { at, offset, rival }] of places.entries()) {
    const line = at + 1 - (hunks[index]?.skipped ?? 0);
    const warn = (rule: "moved-lines" | "ambiguous-match", message: string, hint: string): void =>
      reportOnHunk(document, block, index, {
        rule,
        message,
        hint,
        ...(rule === "moved-lines" && edits && { edits: edits[index] }),
      });
    if (rival !== undefined) {
      const moved = offset === 0 ? "" : `, ${describeOffset(offset)} than its header says,`;
      warn(
        "ambiguous-match",
        `Found a hunk that fits ${file} at line ${line}${moved} and at line ${line + rival - at}, expected one place`,
        "Give it the right `@@` header, or show more context.",
      );
    } else if (mayBeMisquoted(change, match, index)) {
      warn(
        "ambiguous-match",
        `Found a removal whose lines are not in ${file}, expected context on both sides to show that they were removed, and not misquoted`,
        "Show a line above and a line below the removed ones.",
      );
    } else if (offset !== 0) {
      warn(
        "moved-lines",
        `Found this hunk at line ${line} of ${file}, ${describeOffset(offset)}, expected it where its header says`,
        edits
          ? "`plandiff verify --fix` corrects the header and its annotations."
          : "Correct the header, and move its annotations as far.",
      );
    }
  }
}

import { type DiffLine, type Edit, type Hunk, hasErrors } from "@plandiff/core";
import { formatHunkRanges, type HunkLayout, sideLines } from "@plandiff/diff";
import {
  applyEdits,
  type DiffBlock,
  fenceLineOf,
  formatLines,
  type Plan,
  repair,
  rereadPlan,
  rewriteFence,
} from "@plandiff/plan";
import { UsageError } from "@plandiff/system";
import { type CodeOptions, withCode } from "../code/open-code.ts";
import { comparePlan } from "../compare-plan.ts";
import { setValue } from "../report/renumber.ts";

/** Lines to put in place of some added ones. `first` and `last` count among a diff's new side. */
export interface Suggestion {
  block: DiffBlock;
  first: number;
  last: number;
  lines: readonly string[];
}

/**
 * A plan's text with a suggestion accepted, and with the headers and annotations that it moves
 * corrected. Rejects, with the reason, if that would break the plan.
 */
export async function acceptSuggestion(
  plan: Plan,
  suggestion: Suggestion,
  options: CodeOptions,
): Promise<string> {
  const edited = await rereadPlan(
    plan,
    applyEdits(plan.source, editsFor(plan.source, suggestion), []).text,
  );
  if (hasErrors(edited.problems)) {
    throw new UsageError(`It would break the plan: ${edited.problems[0]?.message}.`);
  }
  // The diffs of this file further down may count from the lines that this one adds.
  return withCode([edited], options, async (read) => {
    const inspect = async (each: Plan) => {
      const { repairs } = await comparePlan(each, read);
      const below = each.blocks.filter(
        ({ file, line }) => file === suggestion.block.file && line > suggestion.block.line,
      );
      const problems = repairs.filter(
        ({ rule, place: { start } }) =>
          (rule === "moved-lines" || rule === "hunk-range") &&
          below.some(({ line, endLine }) => start.line >= line && start.line <= endLine),
      );
      return { source: each.source, problems };
    };
    const { result } = await repair(await inspect(edited), async (text) =>
      inspect(await rereadPlan(plan, text)),
    );
    return result.source;
  });
}

function editsFor(source: string, { block, first, last, lines }: Suggestion): Edit[] {
  const { diff, layout, fence } = block;
  const replaced = diff.hunks
    .flatMap((hunk) => sideLines(hunk.lines, "new"))
    .slice(first, last + 1);
  const [top, bottom] = [replaced[0], replaced.at(-1)] as [DiffLine, DiffLine];
  const index = diff.hunks.findIndex((hunk) => hunk.lines.includes(top));
  const hunk = diff.hunks[index] as Hunk;
  const at = hunk.lines.indexOf(top);
  if (!replaced.every((line, offset) => line.kind === "add" && hunk.lines[at + offset] === line)) {
    throw new UsageError(
      "A suggestion replaces added lines that stand together, and these do not.",
    );
  }

  const growth = lines.length - replaced.length;
  const rows = fence.text.split("\n");
  for (const [each, { header }] of diff.hunks.entries()) {
    const row = (layout[each]?.header ?? 0) - 1;
    if (!header || each < index || growth === 0) continue;
    const newCount = header.newCount + (each === index ? growth : 0);
    // With no lines, a start names the line before the gap.
    const newStart = header.newStart + (each > index ? growth : newCount === 0 ? -1 : 0);
    rows[row] =
      rows[row]?.replace(/^@@ .*? @@/, formatHunkRanges({ ...header, newStart, newCount })) ?? "";
  }
  const place = layout[index] as HunkLayout;
  const dropsMark = bottom.noNewline && lines.length === 0;
  const written = lines.map((text) => `+${text}${top.cr ? "\r" : ""}`);
  rows.splice(fenceLineOf(hunk, place, at) - 1, replaced.length + (dropsMark ? 1 : 0), ...written);

  const from = place.header ?? place.body;
  return [
    ...rewriteFence(source, fence, from, rows.slice(from - 1).join("\n")),
    ...moveAnnotations(source, block, top.newLine ?? 0, bottom.newLine ?? 0, growth),
  ];
}

function moveAnnotations(
  source: string,
  block: DiffBlock,
  top: number,
  bottom: number,
  growth: number,
): Edit[] {
  const newBottom = bottom + growth;
  return block.annotations.flatMap(({ side, start, end, linesAttribute }) => {
    if (side === "old" || end < top) return [];
    const from = start > bottom ? start + growth : Math.min(start, Math.max(top, newBottom));
    const to = end >= bottom ? end + growth : Math.min(end, newBottom);
    if (to < from) {
      throw new UsageError(
        "It would remove all the lines of an annotation, so the author has to make this change.",
      );
    }
    return setValue(source, linesAttribute, formatLines(from, to));
  });
}

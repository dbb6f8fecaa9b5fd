import type { Problem, Rule } from "@plandiff/core";
import type { Code, Root } from "mdast";
import { fenceAttributes, isListFence, isPlanFence } from "../source/fence-info.ts";
import { spanOf } from "../source/span.ts";
import { leavesOf } from "./misread-fences.ts";

const diffSyntaxRules: Rule[] = [
  "combined-diff",
  "diff-line",
  "hunk-count",
  "hunk-header",
  "hunk-order",
  "hunk-range",
];

/**
 * Finds the diff fences that were typed by eye: they have no `file=`, and a mistake that has no
 * repair. A page shows these as sketches, so each comes with that mistake as a warning.
 */
export function findRoughDiffs(
  source: string,
  tree: Root,
  problems: readonly Problem[],
): Map<Code, Problem> {
  const mistakes = problems.filter(({ rule, edits }) => !edits && diffSyntaxRules.includes(rule));
  const rough = new Map<Code, Problem>();
  if (mistakes.length === 0) return rough;
  for (const fence of leavesOf(tree).filter(isPlanFence)) {
    if (isListFence(fence)) continue;
    if (fenceAttributes(source, fence).some(({ name }) => name === "file")) continue;
    const { start, end } = spanOf(fence);
    const first = mistakes.find(
      ({ place }) => place.start.offset >= start && place.start.offset < end,
    );
    if (!first) continue;
    const hint = `The page shows this diff as a sketch, which is not checked. ${first.hint ?? ""}`;
    rough.set(fence, { ...first, severity: "warning", hint: hint.trim() });
  }
  return rough;
}

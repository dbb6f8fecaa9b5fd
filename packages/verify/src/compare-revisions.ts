import type { FileDiff, ReadEntry } from "@plandiff/core";
import { formatDiff } from "@plandiff/diff";
import type { Plan } from "@plandiff/plan";
import { type Comparison, comparePlan } from "./compare-plan.ts";
import { changedLinesOf } from "./gate/changed-lines.ts";
import { applyPlans } from "./since/apply-plans.ts";
import { compareEntries } from "./since/unplanned.ts";

/** How two revisions of a plan differ in what they do. */
export interface RevisionDifference {
  /** From each file as the earlier revision leaves it to that file as the later one does. */
  files: { path: string; diff: FileDiff }[];
  /** They differ in diffs that are not pending at the base, which `files` cannot show. */
  hasUnappliedChanges: boolean;
}

/** Applies two revisions of a plan to the same code, and compares the results. */
export async function compareRevisions(
  earlier: Plan,
  later: Plan,
  base: ReadEntry,
): Promise<RevisionDifference> {
  const apply = (plan: Plan) =>
    applyPlans([plan], base, (each, read) => comparePlan(each, read, { isBase: true }));
  const [from, to] = [await apply(earlier), await apply(later)];
  const files: RevisionDifference["files"] = [];
  for (const path of [...new Set([...from.touched, ...to.touched])].sort()) {
    const diff = compareEntries(await from.read(path), await to.read(path));
    if (diff) files.push({ path, diff });
  }
  return { files, hasUnappliedChanges: unapplied(from.comparisons) !== unapplied(to.comparisons) };
}

/** Whether two revisions do different things. */
export function differs({ files, hasUnappliedChanges }: RevisionDifference): boolean {
  return files.length > 0 || hasUnappliedChanges;
}

/** The files' differences as one patch. */
export function differenceAsDiff({ files }: RevisionDifference): string {
  return files.map(({ path, diff }) => formatDiff(diff, { oldPath: path, newPath: path })).join("");
}

function unapplied(comparisons: readonly Comparison[]): string {
  const blocks = comparisons.flatMap(({ plan, results }) => [
    ...results.flatMap(({ block, state }) => (state === "pending" ? [] : block)),
    ...plan.malformed,
  ]);
  return changedLinesOf(blocks);
}

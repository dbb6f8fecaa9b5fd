import type { FileDiff, Tree } from "@plandiff/core";
import { formatDiff } from "@plandiff/diff";
import type { Plan } from "@plandiff/plan";
import { applyPlan, compareEntries, type Outcome } from "@plandiff/verify";
import { applyPlans } from "../change/apply-plans.ts";
import { changedLinesOf } from "../origin/changed-lines.ts";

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
  base: Tree,
): Promise<RevisionDifference> {
  const apply = (plan: Plan) =>
    applyPlans([plan], base, (each, read) => applyPlan(each, read, { isBase: true }));
  const [from, to] = [await apply(earlier), await apply(later)];
  const files: RevisionDifference["files"] = [];
  for (const path of [...new Set([...from.tree.edits.keys(), ...to.tree.edits.keys()])].sort()) {
    const diff = compareEntries(await from.tree.read(path), await to.tree.read(path));
    if (diff) files.push({ path, diff });
  }
  return { files, hasUnappliedChanges: unapplied(from.outcomes) !== unapplied(to.outcomes) };
}

/** Whether two revisions do different things. */
export function differs({ files, hasUnappliedChanges }: RevisionDifference): boolean {
  return files.length > 0 || hasUnappliedChanges;
}

/** The files' differences as one patch. */
export function differenceAsDiff({ files }: RevisionDifference): string {
  return files.map(({ path, diff }) => formatDiff(diff, { oldPath: path, newPath: path })).join("");
}

function unapplied(outcomes: readonly Outcome[]): string {
  const blocks = outcomes.flatMap(({ plan, results }) => [
    ...results.flatMap(({ block, state }) => (state === "pending" ? [] : block)),
    ...plan.malformed,
  ]);
  return changedLinesOf(blocks);
}

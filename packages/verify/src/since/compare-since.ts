import { join } from "node:path";
import { type Problem, quote, type ReadEntry } from "@plandiff/core";
import { joinLines, sideLines } from "@plandiff/diff";
import { type Block, createDocument, type Plan, sortedProblems } from "@plandiff/plan";
import type { Versions } from "../code/versions.ts";
import {
  type BlockResult,
  type CompareOptions,
  type Comparison,
  comparePlan,
} from "../compare-plan.ts";
import { checkWritable } from "../plan-patch.ts";
import { withUnexpectedStates } from "../report/expected-state.ts";
import { reportOnBlock } from "../report/report-at.ts";
import { applyPlans, type Planned } from "./apply-plans.ts";
import { findUnfinished } from "./progress.ts";
import { compareEntries, describeUnplanned, type UnplannedChange } from "./unplanned.ts";

/**
 * Holds the current code to some plans: they are applied to the base, and the result must equal the
 * code. Every difference is an error, either of the diff that is to blame or as an unplanned change.
 */
export async function compareSince<Result extends Comparison>(
  plans: readonly Plan[],
  versions: Versions,
  compare: (plan: Plan, read: ReadEntry, options: CompareOptions) => Promise<Result>,
): Promise<{ comparisons: Result[]; unplanned: UnplannedChange[] }> {
  const { base, current, baseName } = versions;
  const atBase = { isBase: true, where: ` at ${quote(baseName)}`, alsoQuotable: current };
  const planned = await applyPlans(plans, base, (plan, read) => compare(plan, read, atBase));

  const comparisons: Result[] = [];
  for (const comparison of planned.comparisons) {
    comparisons.push({ ...comparison, ...(await judge(comparison, planned, versions)) });
  }
  requirePending(planned.comparisons, comparisons, baseName);

  // A diff that is still pending has its own error, so the code is compared with the others alone.
  const pending = new Set(
    comparisons.flatMap(({ results }) =>
      results.flatMap(({ block, state }) => (state === "pending" ? block : [])),
    ),
  );
  const expected =
    pending.size === 0
      ? planned
      : await applyPlans(
          comparisons.map(({ plan }) => without(plan, pending)),
          base,
          (plan, read) => comparePlan(plan, read, atBase),
        );
  return { comparisons, unplanned: await findUnplanned(expected, versions) };
}

/** Turns the states that a plan's diffs have at the base into those that they have now. */
async function judge(
  comparison: Comparison,
  planned: Planned<Comparison>,
  { current, baseName, isExcluded }: Versions,
): Promise<{ problems: Problem[]; results: BlockResult[] }> {
  const { plan } = comparison;
  const document = createDocument(plan.source, comparison.problems);
  const steps = await findUnfinished(comparison, planned.read, current);
  const unfinished = new Set<Block>(steps.map(({ change }) => change.block));
  const known = new Set(
    comparison.steps.flatMap(({ change: { block } }) => (unfinished.has(block) ? [] : block)),
  );
  const now =
    unfinished.size > 0
      ? await comparePlan(plan, current, { expect: "applied", isBase: true, known })
      : undefined;
  const statesNow = new Map(now?.results.map(({ block, state }) => [block, state]));

  const results = comparison.results.map((result): BlockResult => {
    const { block, paths } = result;
    if (block.type !== "diff") return result;
    if (result.state === "applied") {
      reportOnBlock(document, block, {
        rule: "already-applied",
        message: `Found the diff of ${quote(block.file)} already applied at ${quote(baseName)}, expected it pending there`,
        hint: "This change does not carry it out. Check that it quotes the code rightly, and that the base is from before the work.",
      });
    }
    if (result.state !== "pending") return result;
    checkWritable(document, result, comparison.after);
    if (!unfinished.has(block)) return { ...result, state: "applied" };
    const conflicts = (now?.problems ?? []).filter(
      ({ rule, place: { start } }) =>
        rule === "conflict" && start.line >= block.line && start.line <= block.endLine,
    );
    // With no conflict to report, it counts as pending, which is an error too.
    if (statesNow.get(block) !== "conflict" || conflicts.length === 0) return result;
    document.problems.push(...conflicts);
    return { block, paths, state: "conflict" };
  });
  const { problems } = document;
  return {
    results,
    problems: withUnexpectedStates({ plan, problems, results }, "applied", isExcluded),
  };
}

/** Plans that leave the base as it is say nothing about the change, so they must not pass. */
function requirePending(atBase: Comparison[], judged: Comparison[], baseName: string): void {
  const diffs = atBase.map(({ results }) => results.filter(({ block }) => block.type === "diff"));
  if (diffs.flat().some((result) => result.state === "pending" && changesSomething(result))) return;
  for (const [index, results] of diffs.entries()) {
    const block = results.find(({ state }) => state === "applied" || state === "pending")?.block;
    const target = judged[index];
    if (!block || !target) continue;
    const document = createDocument(target.plan.source, target.problems);
    reportOnBlock(document, block, {
      rule: "unexpected-state",
      message: `Found no diff that was pending at ${quote(baseName)}, expected at least one that this change carries out`,
      hint: "Give `--since` a commit from before the work.",
    });
    target.problems = sortedProblems(document);
    return;
  }
}

/** A diff of context alone, or one that adds back what it removes, is pending in name only. */
function changesSomething({ block, paths }: BlockResult): boolean {
  if (block.type !== "diff") return false;
  const { hunks, oldMode, newMode } = block.diff;
  if (paths.old !== paths.new || oldMode !== newMode) return true;
  return hunks.some(
    ({ lines }) => joinLines(sideLines(lines, "old")) !== joinLines(sideLines(lines, "new")),
  );
}

function without(plan: Plan, blocks: ReadonlySet<Block>): Plan {
  const keep = (block: Block): boolean => !blocks.has(block);
  return { ...plan, blocks: plan.blocks.filter(keep), flawed: plan.flawed.filter(keep) };
}

async function findUnplanned(
  expected: Planned<Comparison>,
  { changed, current, root, isExcluded, isExempt }: Versions,
): Promise<UnplannedChange[]> {
  const touched = new Set(expected.touched);
  const isLeftOut = (path: string): boolean =>
    isExcluded(path) || (isExempt(path) && !touched.has(path));
  const found: UnplannedChange[] = [];
  for (const path of [...new Set([...changed, ...touched])].sort()) {
    if (isLeftOut(path)) continue;
    const diff = compareEntries(await expected.read(path), await current(path));
    // Only by reading a path is it known to be a submodule, which patterns match as a folder.
    if (diff && !isLeftOut(path)) found.push(describeUnplanned(join(root, path), path, diff));
  }
  return found;
}

import { join } from "node:path";
import { type Problem, quote, type Tree } from "@plandiff/core";
import { joinLines, sideLines } from "@plandiff/diff";
import { type Block, createDocument, type Plan, sortedProblems } from "@plandiff/plan";
import {
  type ApplyOptions,
  appliedSteps,
  applyPlan,
  type BlockResult,
  checkWritable,
  compareEntries,
  type Followed,
  follow,
  type Outcome,
  pathsOf,
  reportOnBlock,
  type Weave,
  withUnexpectedStates,
} from "@plandiff/verify";
import { applyPlans, type Planned } from "./apply-plans.ts";
import { departs, reportDeparture, withoutReported } from "./report-departure.ts";
import { describeUnplanned, type UnplannedChange } from "./unplanned.ts";
import type { Versions } from "./versions.ts";

/**
 * Holds the current code to some plans: they are applied to the base, and the result must equal the
 * code. Every difference is an error, either of the diff that is to blame or as an unplanned change.
 */
export async function compareSince<Result extends Outcome>(
  plans: readonly Plan[],
  versions: Versions,
  compare: (plan: Plan, tree: Tree, options: ApplyOptions) => Promise<Result>,
): Promise<{ outcomes: Result[]; unplanned: UnplannedChange[] }> {
  const { base, current, baseName } = versions;
  const atBase = { isBase: true, where: ` at ${quote(baseName)}`, alsoQuotable: current };
  const planned = await applyPlans(plans, base, (plan, tree) => compare(plan, tree, atBase));

  const outcomes: Result[] = [];
  const reported: Followed[] = [];
  for (const outcome of planned.outcomes) {
    const { files, ...judged } = await judge(outcome, planned, versions);
    outcomes.push({ ...outcome, ...judged });
    reported.push(...files);
  }
  requirePending(planned.outcomes, outcomes, baseName);

  // A diff that is still pending has its own error, so the code is compared with the others alone.
  const pending = new Set(
    outcomes.flatMap(({ results }) =>
      results.flatMap(({ block, state }) => (state === "pending" ? block : [])),
    ),
  );
  const expected =
    pending.size === 0
      ? planned
      : await applyPlans(
          outcomes.map(({ plan }) => without(plan, pending)),
          base,
          (plan, tree) => applyPlan(plan, tree, atBase),
        );
  return { outcomes, unplanned: await findUnplanned(expected.tree, reported, versions) };
}

/** Turns the states that a plan's diffs have at the base into those that they have now. */
async function judge(
  outcome: Outcome,
  planned: Planned<Outcome>,
  { current, baseName, isExcluded }: Versions,
): Promise<{ problems: Problem[]; results: BlockResult[]; files: Followed[] }> {
  const { plan } = outcome;
  const document = createDocument(plan.source, outcome.problems);
  const differing: Weave[] = [];
  for (const weave of outcome.weaves()) {
    const pairs = pathsOf(weave).map(async (path) =>
      compareEntries(await planned.tree.read(path), await current.read(path)),
    );
    if ((await Promise.all(pairs)).some(Boolean)) differing.push(weave);
  }
  const files = await follow(differing, current, {
    known: new Set(differing.flatMap(appliedSteps)),
    prefer: "landed",
  });
  const unfinished = new Map(
    files.flatMap((file) =>
      [...file.progress].flatMap(([step, progress]) =>
        progress.state === "landed"
          ? []
          : [[step.change.block as Block, { step, progress, file }] as const],
      ),
    ),
  );

  const results = outcome.results.map((result): BlockResult => {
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
    checkWritable(document, result, outcome.after);
    const found = unfinished.get(block);
    if (!found) return { ...result, state: "applied" };
    if (!departs(found.progress)) return result;
    const hint = `If the code is right, \`plandiff draft --update\` with ${quote(`--base ${baseName}`)} writes it into the plan.`;
    reportDeparture(document, found.step, found.file, hint);
    return { block, paths, state: "conflict" };
  });
  const { problems } = document;
  return {
    files,
    results,
    problems: withUnexpectedStates({ plan, problems, results }, "applied", isExcluded),
  };
}

/** Plans that leave the base as it is say nothing about the change, so they must not pass. */
function requirePending(atBase: Outcome[], judged: Outcome[], baseName: string): void {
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
  expected: Tree,
  files: readonly Followed[],
  { changed, current, git, isExcluded, isExempt }: Versions,
): Promise<UnplannedChange[]> {
  const found: UnplannedChange[] = [];
  for (const path of [...new Set([...changed, ...expected.edits.keys()])].sort()) {
    if (isExcluded(path) || (isExempt(path) && !expected.edits.has(path))) continue;
    const whole = compareEntries(await expected.read(path), await current.read(path));
    const own = files
      .filter(({ code }) => code.path === path)
      .flatMap(({ progress }) => [...progress.values()]);
    const diff = whole && withoutReported(whole, own.filter(departs));
    if (diff) found.push(describeUnplanned(join(git.root, path), path, diff));
  }
  return found;
}

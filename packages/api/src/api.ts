import { assertText, type Problem, problemAtStart } from "@plandiff/core";
import {
  type BlockData,
  type Fix,
  fixText,
  type ListData,
  type Plan,
  planModel,
  type ReadOptions,
  readPlan,
} from "@plandiff/plan";
import type { BlockResult, EntryResult, Outcome } from "@plandiff/verify";
import { patchPlan } from "./patch.ts";
import { onlyPlan, type VerifyOptions, verifyPlans } from "./verify-plans.ts";

/** What every function takes. */
export interface PlanOptions {
  /**
   * The plan's own file. A name that ends in `.md` is read as Markdown. With `since`, a change to
   * that file is not an unplanned one.
   */
  path?: string;
}

/** The options of `checkPlan`. */
export interface CheckPlanOptions extends PlanOptions {
  /** Also refuses imports, expressions and unknown components, as `plandiff build` does. */
  standalone?: boolean;
}

/** The options of `fixPlan` and `planToPatch`. */
export interface RepoOptions extends PlanOptions {
  /** The folder that the plan's paths start from. */
  repo?: string;
}

/** The options of `verifyPlan`. */
export interface VerifyPlanOptions extends PlanOptions, VerifyOptions {}

/** How one block, or one entry of a list, stands against the code. A snippet whose lines are in its file is `applied`. */
export interface BlockState {
  /** The line of the block's opening tag, or of the entry. */
  line: number;
  /** The file that the block names, or the entry's path. */
  file: string;
  state: "pending" | "applied" | "conflict" | "skipped";
  type: "diff" | "snippet" | "file";
  /** What an entry promises. */
  letter?: "A" | "M" | "D";
  /** Why it was skipped. */
  reason?: string;
}

/** A problem of `verifyPlan`. An unplanned change is placed in its own file, not in the plan. */
export interface VerifyProblem extends Problem {
  /** For an unplanned change, the absolute path of its file. */
  file?: string;
  /** For an unplanned change, the diff from what the plan gives to what is there. */
  diff?: string;
}

/** Finds the problems in a plan, as `plandiff check` does. `blocks` has those with no error. */
export async function checkPlan(
  source: string,
  options: CheckPlanOptions = {},
): Promise<{ problems: Problem[]; revision: string; blocks: BlockData[]; lists: ListData[] }> {
  const plan = await read(source, options);
  const { revision, blocks, lists } = planModel(plan);
  return { problems: plan.problems, revision, blocks, lists };
}

/**
 * Repairs a plan as `plandiff check --fix` does, or with `repo`, as `plandiff verify --fix` does.
 * `problems` are those that are left in `text`. It writes no file.
 */
export async function fixPlan(
  source: string,
  { repo, path }: RepoOptions = {},
): Promise<{ text: string; fixes: Fix[]; problems: Problem[] }> {
  const plan = await read(source, { path });
  const fixed =
    repo === undefined
      ? await fixText(plan, {})
      : onlyPlan(await verifyPlans([{ path, plan }], { repo, fix: true, readsProse: true }));
  const mark = source.startsWith("\ufeff") ? "\ufeff" : "";
  return { text: mark + fixed.plan.source, fixes: fixed.fixes, problems: fixed.problems };
}

/**
 * Compares a plan with the code, as `plandiff verify` does. It rejects if the code or a ref cannot
 * be read.
 */
export async function verifyPlan(
  source: string,
  { path, repo, ref, expect, since, exclude, approved }: VerifyPlanOptions = {},
): Promise<{ problems: VerifyProblem[]; results: BlockState[] }> {
  if (expect !== undefined && expect !== "pending" && expect !== "applied") {
    throw new TypeError('`expect` must be "pending" or "applied".');
  }
  if (since !== undefined && expect !== "applied") {
    throw new TypeError('`since` needs `expect: "applied"`.');
  }
  const files = [{ path, plan: await read(source, { path }) }];
  const found = await verifyPlans(files, {
    repo,
    ref,
    expect,
    since,
    exclude,
    approved,
    readsProse: true,
  });
  const verified = onlyPlan(found);
  const message = `Found a plan with no diff, expected at least one that is ${expect}`;
  return {
    problems: [
      ...verified.problems,
      ...(found.hasNothingToCheck ? [problemAtStart({ rule: "unexpected-state", message })] : []),
      ...[...found.refusals, ...found.unplanned].map(({ problem, file, diff }) => ({
        ...problem,
        file,
        diff,
      })),
    ],
    results: blockStates(verified),
  };
}

/**
 * Gives a plan's pending diffs as one patch for `git apply`, as `plandiff patch` does. The patch is
 * bytes, since files need not be UTF-8. There is none if a problem is an error.
 */
export async function planToPatch(
  source: string,
  { repo, path }: RepoOptions = {},
): Promise<{ problems: Problem[]; patch?: Uint8Array }> {
  const { problems, patch } = await patchPlan(await read(source, { path }), { repo });
  return { problems, patch };
}

/** The results of a plan's blocks and entries as plain data, in order. */
export function blockStates({
  results,
  entries,
}: Pick<Outcome, "results" | "entries">): BlockState[] {
  return [...results.map(blockState), ...entries.map(entryState)].sort((a, b) => a.line - b.line);
}

/** The states that a page shows. An entry has one only if the code says something about it. */
export function shownStates(outcome: Pick<Outcome, "results" | "entries">): BlockState[] {
  return blockStates(outcome).filter(
    ({ type, letter, state }) =>
      type !== "file" || state === "conflict" || (letter && state !== "skipped"),
  );
}

function entryState({ entry, state, reason }: EntryResult): BlockState {
  const { line, path: file, letter } = entry;
  return {
    line,
    file,
    state,
    type: "file",
    ...(letter && { letter }),
    ...(state === "skipped" && { reason }),
  };
}

/** A block's result as plain data. */
function blockState(result: BlockResult): BlockState {
  const { line, file = "", type } = result.block;
  const { state } = result;
  return { line, file, state, type, ...(state === "skipped" && { reason: result.reason }) };
}

function read(source: string, options: ReadOptions): Promise<Plan> {
  assertText(source, "plan");
  return readPlan(source, options);
}

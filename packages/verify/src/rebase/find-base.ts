import {
  type History,
  openHistory,
  openRepository,
  type PastCommit,
  resolveCommit,
} from "@plandiff/capture";
import { allBlocks, type Plan } from "@plandiff/plan";
import { type CodeOptions, folderOf } from "../code/open-code.ts";
import { namedPaths } from "../code/targets.ts";
import { guardReader } from "../code/tree.ts";
import { type Comparison, comparePlan } from "../compare-plan.ts";

/** How many commits are searched, and how many versions of its files one plan is compared with. */
export const searchLimits = { commits: 2000, versions: 200 };

/** The commit that a plan was written for. In a `shallow` clone, it may be one that was not fetched. */
export type PlanBase = ({ type: "found" } & PastCommit) | { type: "not-found" | "shallow" };

/** Gives `use` the history of `ref`, by default `HEAD`, and closes it. Many plans can share it. */
export async function withHistory<Result>(
  options: CodeOptions,
  use: (history: History) => Promise<Result>,
): Promise<Result> {
  const repository = await openRepository(folderOf(options));
  const newest = await resolveCommit(repository, options.ref ?? "HEAD");
  const history = await openHistory(repository, newest, searchLimits.commits);
  return use(history).finally(history.close);
}

/** Finds the newest commit at which some of a plan's diffs were pending, and the others applied. */
export async function findPlanBase(plan: Plan, history: History): Promise<PlanBase> {
  const diffs = allBlocks(plan).filter(({ type }) => type === "diff");
  const commits = history.versionsOf(namedPaths(diffs));
  for (const commit of commits.slice(0, searchLimits.versions)) {
    const read = guardReader(commit.read);
    if (isPending(await comparePlan(plan, read))) return { type: "found", ...commit, read };
  }
  const mayBeOlder = history.isCutShort && commits.length <= searchLimits.versions;
  return { type: mayBeOlder ? "shallow" : "not-found" };
}

function isPending({ results }: Comparison): boolean {
  const diffs = results.filter(({ block }) => block.type === "diff");
  // A diff whose removed lines were edited since can look applied.
  const isStale = diffs.some(
    (result) => result.state === "conflict" || (result.state === "applied" && result.guessed),
  );
  return !isStale && diffs.some(({ state }) => state === "pending");
}

import { hasErrors, type Problem, type Tree } from "@plandiff/core";
import { createDocument, type DiffBlock, type Plan, sortedProblems } from "@plandiff/plan";
import {
  appliedSteps,
  applyPlan,
  diffsIn,
  type Followed,
  type FollowOptions,
  follow,
  type Outcome,
  type Step,
  stepsIn,
  type Transition,
  textFileOf,
  transitionsOf,
  versionWith,
} from "@plandiff/verify";
import { checkResult } from "../check-result.ts";
import { type BlockChange, rewritePlan, rewritesOf, snippetVersions } from "../rewrite-plan.ts";
import { type Merge, mergeIfGitDiffers } from "./agree-with-git.ts";
import { reportChangedBinaries, reportOverwritten } from "./report-conflicts.ts";

/** The code that a plan was written for, and the code that it is to fit. */
export interface RebaseSides extends Pick<FollowOptions, "renames"> {
  from: Tree;
  onto: Tree;
  /** Has the last word on each file that it merges. */
  merge?: Merge;
}

/** A plan after a rebase, or why there is none. */
export type Rebased =
  | {
      type: "rebased";
      plan: Plan;
      changes: BlockChange[];
      /** The diffs that were carried past a change right beside them, where git would have stopped. */
      carried: DiffBlock[];
      /** The new plan applied to `onto`. A diff that the code has already made is `applied` there. */
      outcome: Outcome;
    }
  | { type: "conflict"; problems: Problem[] };

/** Places a plan in the code that it was written for, and follows its lines into other code. */
export async function rebasePlan(
  plan: Plan,
  { from, onto, renames, merge }: RebaseSides,
): Promise<Rebased> {
  if (hasErrors(plan.problems)) return { type: "conflict", problems: plan.problems };
  const former = await applyPlan(plan, from);
  if (diffsIn(former, "conflict").length > 0)
    return { type: "conflict", problems: former.problems };
  const known = new Set(former.weaves().flatMap(appliedSteps));
  const files = await follow(former.weaves(), onto, { known, renames });

  const byGit = new Map<Followed, [Step, Transition][] | undefined>();
  for (const file of files) byGit.set(file, merge && (await mergeIfGitDiffers(file, merge)));

  const document = createDocument(plan.source);
  await reportChangedBinaries(document, former, from, onto);
  for (const file of files) if (!byGit.get(file)) reportOverwritten(document, file);
  if (document.problems.length > 0) return { type: "conflict", problems: sortedProblems(document) };

  const diffs = files.flatMap((file) => {
    const order = [...stepsIn(file, "landed"), ...stepsIn(file, "pending")];
    return rewritesOf(file.former, byGit.get(file) ?? transitionsOf(file.weave, order));
  });
  const snippets = await snippetVersions(former, diffs, async ({ path }) => {
    const isGone = (await onto.read(path)).type === "missing";
    const now = (isGone ? (await renames?.())?.get(path) : undefined) ?? path;
    return { path: now, file: textFileOf(await onto.read(now)) };
  });
  const rewritten = await rewritePlan(await applyPlan(plan, onto), { diffs, snippets });
  const outcome = await applyPlan(rewritten.plan, onto);
  // A path that one file leaves may be filled by another.
  const intended = files.map((file) => byGit.get(file)?.at(-1)?.[1].new ?? versionWith(file.weave));
  const problems = await checkResult(
    outcome,
    intended.filter(
      ({ path, file }) => file || !intended.some((other) => other.file && other.path === path),
    ),
  );
  if (problems.length > 0) return { type: "conflict", problems };

  const carried = files.flatMap(({ progress }) =>
    [...progress].flatMap(([step, { open }]) =>
      open.some(({ kind }) => kind !== "clear") ? step.change.block : [],
    ),
  );
  return { type: "rebased", ...rewritten, carried, outcome };
}

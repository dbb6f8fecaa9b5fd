import { existsSync, realpathSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { problemAtStart, reviewFileOf } from "@plandiff/core";
import { closes, entryMatches, isPattern, type ListEntry, listEntries } from "@plandiff/plan";
import { folderOf, withRepo } from "@plandiff/repo";
import { UsageError } from "@plandiff/system";
import { applyPlan } from "@plandiff/verify";
import { compareChange } from "./change/compare-change.ts";
import type { HeldPlan } from "./change/judge-plan.ts";
import {
  describeDifferences,
  type UnplannedChange,
  type UnreviewedChange,
} from "./change/unplanned.ts";
import { openVersions, type Versions } from "./change/versions.ts";
import { type Decision, decide } from "./decide.ts";
import { describePlan, type GatedPlan, untouchedPlan } from "./describe-plan.ts";
import { type Gathered, gatherFacts } from "./gather-facts.ts";
import { findBeginning } from "./origin/find-beginning.ts";
import { openPast, type Past, type TracedPlan, tooShallow } from "./origin/trace-plan.ts";
import { type PlanFiles, readPlanFiles } from "./plans/plan-files.ts";
import { reviewAt } from "./plans/reviews.ts";
import { mayConcern, type PlanCase, readCase } from "./read-case.ts";

/** The flags of `plandiff gate`. */
export interface GateOptions {
  /** The commit that the change starts from. */
  since: string;
  /** The plans' files and folders, from `repo` if that is given. The default is `plans`. */
  paths?: readonly string[];
  /** The folder that a plan's paths start from. By default, the nearest that holds `.git`. */
  repo?: string;
  /** The files that may change or be skipped, as the lines of a `.gitignore`. */
  exclude?: readonly string[];
  /** Holds the code to a plan's new text where the change amends it. */
  allowAmended?: boolean;
  /** Makes every change of code an error unless a plan shows or lists it. */
  requirePlan?: boolean;
  /** Makes a plan that is carried out with no verdict an error. */
  requireApproval?: boolean;
}

/** What the gate found. Each path is absolute. */
export interface Gate {
  /** Every plan under the gate's paths. */
  plans: GatedPlan[];
  /** The errors that are in no plan: changes that no plan allows, and faulty review files. */
  changes: UnplannedChange[];
  /** The changes in listed or excluded files that no plan showed. */
  unreviewed: UnreviewedChange[];
  /** The changed pages under the gate's paths that are no plans. */
  notChecked: string[];
}

/** Judges the change from a commit to the working tree. Rejects if either cannot be read. */
export function runGate(options: GateOptions): Promise<Gate> {
  const { since, exclude } = options;
  return withRepo(options, async (repo) => {
    const opened = await openVersions(await repo.git(), { since, exclude });
    const { root } = opened.git;
    const paths = pathsFromRoot(options);
    if (options.paths?.length) for (const path of paths) assertExists(path, opened);
    const files = await readPlanFiles(paths, opened);
    const versions: Versions = { ...opened, isExempt: (path) => files.own.has(path) };

    const code = new Set(versions.changed.filter((path) => !files.own.has(path)));
    const concerned = files.plans.filter((file) => mayConcern(file, versions, code));
    const texts = concerned.flatMap(({ base, current }) => [base ?? [], current ?? []].flat());
    const past = openPast(versions.git, versions.baseId, texts);
    const cases: PlanCase[] = [];
    for (const file of concerned) cases.push(await readCase(file, versions, past));
    const gathered = await gatherFacts(cases, versions);
    const decisions = gathered.map(({ facts }) => decide(facts, options));

    const held = new Map<PlanCase, HeldPlan>();
    for (const [index, each] of cases.entries()) {
      const { demand } = decisions[index] as Decision;
      if (demand === "whole" || demand === "part")
        held.set(each, await holdTo(each, demand, past, versions));
    }
    const comparison =
      held.size > 0 || options.requirePlan
        ? await compareChange([...held.values()], versions, applyPlan)
        : undefined;
    const { unplanned, unreviewed } = describeDifferences(
      comparison?.differences ?? [],
      root,
      held.size > 0,
    );
    const judged = new Map([...held.keys()].map((each, index) => [each, comparison?.plans[index]]));
    const gated = new Map(
      cases.map((each, index) => {
        const outcome = {
          ...(gathered[index] as Gathered),
          decision: decisions[index] as Decision,
          judged: judged.get(each),
        };
        return [each.file, describePlan(each, outcome, root, unplanned.length > 0)];
      }),
    );
    return {
      plans: files.plans.map((file) => gated.get(file) ?? untouchedPlan(file, root)),
      changes: [...(await faultyReviews(files, cases, held, versions)), ...unplanned],
      unreviewed: held.size > 0 ? unreviewed : [],
      notChecked: files.notChecked.map((path) => join(root, path)),
    };
  });
}

async function holdTo(
  { open, edit, file, formerStatus, status }: PlanCase,
  demand: "whole" | "part",
  past: Past,
  { changed }: Versions,
): Promise<HeldPlan> {
  const text = open?.heldTo as TracedPlan;
  const held = {
    ...text,
    mayBePartial: demand === "part",
    isMerged: edit !== "added",
    mayBeOverwritten: edit !== "added" && status !== "completed",
  };
  if (formerStatus !== "in-progress" || !file.base || text.plan.lists.length === 0) return held;
  // An earlier change may have fulfilled a letter.
  const { commit, isCutShort } = await findBeginning(file.base.path, past);
  const isUnseen = (entry: ListEntry): boolean =>
    (entry.letter === "M" || (!!entry.letter && isPattern(entry))) &&
    !changed.some((path) => entryMatches(entry, path));
  if (isCutShort && listEntries(text.plan).some(isUnseen) && demand === "whole")
    throw tooShallow(file.base.path);
  return { ...held, begunAt: (await past.git.commit(commit)).listing };
}

/** Of the review files that the change brings, leaves behind or depends on, those that are of no use. */
async function faultyReviews(
  { reviewFiles, plans }: PlanFiles,
  cases: readonly PlanCase[],
  held: ReadonlyMap<PlanCase, HeldPlan>,
  versions: Versions,
): Promise<UnplannedChange[]> {
  const faults = new Map(
    [...held.keys()].flatMap(({ open }) =>
      open?.brokenReview ? [[open.brokenReview.path, open.brokenReview.error]] : [],
    ),
  );
  const owned = new Set(
    plans.flatMap(({ current }) => (current ? reviewFileOf(current.path) : [])),
  );
  // An open plan that moves away from its verdicts would have none in the next change.
  const leftBehind = cases.flatMap((each) => {
    const { base, current } = each.file;
    const staysOpen =
      each.open && !closes(each.status) && (!held.has(each) || each.status === "in-progress");
    return staysOpen && base && current && base.path !== current.path
      ? reviewFileOf(base.path)
      : [];
  });
  for (const path of [
    ...reviewFiles,
    ...leftBehind.filter((each) => versions.current.listing.has(each)),
  ]) {
    const { error } = await reviewAt(path, versions.current);
    if (error !== undefined || !owned.has(path))
      faults.set(path, error ?? "it has no plan beside it");
  }
  return [...faults].map(([path, cause]) => ({
    file: join(versions.git.root, path),
    diff: "",
    problem: problemAtStart({
      rule: "broken-review",
      message: `Found a review file that cannot be used, since ${cause}, expected the verdicts on a plan`,
      hint: "Mend it, or keep it together with its plan. `plandiff comments PLAN --merge` joins the two sides of a merge conflict.",
    }),
  }));
}

/** A mistyped path would make every change pass. A pattern may match nothing yet. */
function assertExists(path: string, { git, paths }: Versions): void {
  const isKnown = paths.some((file) => `${file}/`.startsWith(`${path}/`));
  if (isKnown || /[*?[]/.test(path) || existsSync(join(git.root, path))) return;
  throw new UsageError(`cannot find ${path}. If it has no plan yet, create the folder first.`);
}

function pathsFromRoot({ paths = [], repo }: GateOptions): string[] {
  if (paths.length === 0) return ["plans"];
  const [root, from] = [folderOf({ repo }), repo ?? "."].map((folder) =>
    realpathSync.native(folder),
  );
  return paths.map((path) => relative(root ?? "", resolve(from ?? "", path)).replaceAll(sep, "/"));
}

import { type Entry, hasErrors, type Problem, type Tree } from "@plandiff/core";
import { entryMatches, listEntries } from "@plandiff/plan";
import { type Followed, follow, pathsOf, type Step, stepsIn, type Weave } from "@plandiff/verify";
import { agree } from "./change/compare-change.ts";
import type { Versions } from "./change/versions.ts";
import type { Facts } from "./decide.ts";
import { diffPaths } from "./origin/find-origin.ts";
import { makeIn, type Placement, placePlan } from "./origin/place-plan.ts";
import { problemsIfNotPending, warnIfStale } from "./pending-problems.ts";
import type { PlanCase } from "./read-case.ts";

/** The facts of one plan, and the problems that it has if it must be pending or has become stale. */
export interface Gathered {
  facts: Facts;
  ifNotPending: Problem[];
  ifStale: Problem[];
}

/** What a change shows of one text of a plan. */
interface Evidence {
  placement: Placement;
  /** Its pending diffs that the change makes. */
  made: Set<Step>;
}

/**
 * Gathers the facts of each plan. The plans that the change certainly carries out come first. The
 * others are judged by what is left of it, so that a line or a file that two plans share counts once.
 */
export async function gatherFacts(
  cases: readonly PlanCase[],
  versions: Versions,
): Promise<Gathered[]> {
  const certain = await findCertain(cases, versions);
  const code = versions.changed.filter(
    (path) => !versions.isExempt(path) && !versions.isExcluded(path),
  );
  const rest = await subtract(certain, versions);
  const gathered: Gathered[] = [];
  for (const each of cases) {
    const { edit, standing, formerStatus, status, open } = each;
    const evidence = certain.get(each) ?? (await weigh(each, rest.from, versions));
    const mustBePending = open && (edit === "added" || edit === "diffs-or-list");
    const ifNotPending = mustBePending
      ? await problemsIfNotPending(open.present, each, versions)
      : [];
    const ifStale = open && !mustBePending ? await warnIfStale(each, open.present, versions) : [];
    let changesItsLines = false;
    for (const { placement } of evidence)
      changesItsLines ||= await changesLinesOf(placement, rest.to, versions);
    const facts: Facts = {
      ...{ edit, standing, formerStatus, status, changesItsLines },
      landsDiff: evidence.some(({ made }) => made.size > 0),
      // A new plan may be proposed beside the work of another, but an old one is not removed that way.
      changesItsFiles: evidence.some(({ placement }) =>
        (edit === "added" ? rest.paths : code).some(ownFileTest(placement)),
      ),
      isPendingInResult: !hasErrors(ifNotPending),
      isStale: ifStale.length > 0,
      isAmended: open?.amendment !== undefined,
      review: open?.reviewed.state ?? "none",
    };
    gathered.push({ facts, ifNotPending, ifStale });
  }
  return gathered;
}

/** The plans that a change completes, or of which it lands as much as their status demands. */
async function findCertain(
  cases: readonly PlanCase[],
  versions: Versions,
): Promise<Map<PlanCase, Evidence[]>> {
  const certain = new Map<PlanCase, Evidence[]>();
  for (const each of cases.filter(({ open, status }) => open && status !== "abandoned")) {
    const found = await weigh(each, versions.base, versions);
    const landsEnough = ({ placement, made }: Evidence): boolean =>
      made.size > 0 && (each.status === "in-progress" || made.size === placement.pending.size);
    if (each.status === "completed" || found.some(landsEnough)) certain.set(each, found);
  }
  return certain;
}

/** What is left of a change without the diffs and the listed files of some plans. */
async function subtract(
  plans: ReadonlyMap<PlanCase, Evidence[]>,
  { base, current, changed, isExempt, isExcluded }: Versions,
): Promise<{ from: Tree; to: Tree; paths: string[] }> {
  let from: Tree = base;
  for (const { placement, made } of [...plans.values()].flatMap((found) => found.at(-1) ?? [])) {
    from = (await makeIn(from, placement, made)).tree;
  }
  const entries = [...plans.keys()].flatMap(({ open }) =>
    open ? listEntries(open.heldTo.plan) : [],
  );
  const listed: [string, Entry][] = [];
  const paths: string[] = [];
  for (const path of changed.filter((each) => !isExempt(each))) {
    if (entries.some((entry) => entryMatches(entry, path)))
      listed.push([path, await from.read(path)]);
    else if (!isExcluded(path) && !(from.edits.has(path) && (await agree(from, current, [path]))))
      paths.push(path);
  }
  return { from, to: current.with(listed), paths };
}

async function weigh({ texts }: PlanCase, from: Tree, versions: Versions): Promise<Evidence[]> {
  const found: Evidence[] = [];
  for (const text of texts) {
    const placement = await placePlan(text, from, { renamesSince: versions.base.renamesSince });
    const files = await followInto(versions.current, placement, versions);
    const made = files
      .flatMap((file) => stepsIn(file, "landed"))
      .filter((step) => placement.pending.has(step));
    found.push({ placement, made: new Set(made) });
  }
  return found;
}

function followInto(
  tree: Tree,
  { weaves, landed }: Placement,
  { current, baseId }: Versions,
): Promise<Followed[]> {
  return follow(weaves, tree, { known: landed, renames: () => current.renamesSince(baseId) });
}

/** Whether a tree changes a line that a pending diff removes, or writes at every place where they write. */
async function changesLinesOf(
  placement: Placement,
  tree: Tree,
  versions: Versions,
): Promise<boolean> {
  const isWritten: boolean[] = [];
  for (const { former, weave, progress } of await followInto(tree, placement, versions)) {
    const toRemove = ({ lines }: Weave, isOpen: (step: Step) => boolean): number =>
      lines.filter(
        ({ addedBy, removedBy }) =>
          removedBy && isOpen(removedBy) && !(addedBy && placement.pending.has(addedBy)),
      ).length;
    const isPendingStep = (step: Step): boolean => placement.pending.has(step);
    if (toRemove(weave, isPendingStep) < toRemove(former, isPendingStep)) return true;
    for (const [step, { open, isBegun }] of progress) {
      if (!isPendingStep(step)) continue;
      if (isBegun) isWritten.push(true);
      for (const { kind, actual } of open)
        isWritten.push(kind === "shared" || (kind === "overwritten" && actual.length > 0));
    }
  }
  return isWritten.length > 0 && isWritten.every(Boolean);
}

function ownFileTest({ outcome: { plan }, weaves }: Placement): (path: string) => boolean {
  const shown = new Set([...diffPaths(plan), ...weaves.flatMap(pathsOf)]);
  return (path) => shown.has(path) || listEntries(plan).some((entry) => entryMatches(entry, path));
}

import type { FileDiff, Tree } from "@plandiff/core";
import { entryMatches, type ListEntry, listEntries } from "@plandiff/plan";
import {
  compareEntries,
  type Followed,
  follow,
  type Outcome,
  pathsOf,
  type Step,
  stepsIn,
  versionWith,
  type Weave,
} from "@plandiff/verify";
import { type Apply, type Placement, withTransitions } from "../origin/place-plan.ts";
import { type HeldPlan, type JudgedPlan, judgePlan, requireWork } from "./judge-plan.ts";
import { makeTogether, placeTogether } from "./place-together.ts";
import { departs, isOnlyFilledIn, withoutReported } from "./report-departure.ts";
import type { Versions } from "./versions.ts";

/** A change beside the plans that it carries out. */
export interface ChangeComparison<Result extends Outcome> {
  /** Each plan, with the states and the problems that its blocks have now. */
  plans: JudgedPlan<Result>[];
  /** All that differs from what the plans' diffs give, by path. */
  differences: Difference[];
  /** The base with the diffs that the change has made, or has tried to make. */
  planned: Tree;
}

/** What a change does to a file beyond the plans' diffs. */
export interface Difference {
  path: string;
  /** From the file as planned to the file as it is. */
  diff: FileDiff;
  /** The entry that allows it, if there is one. */
  entry?: ListEntry;
  isExcluded: boolean;
  /** The part of it that is not allowed, and that no conflict reports. */
  unplanned?: FileDiff;
  /** For a new file that git takes for a deleted one under another name, the diff between the two. */
  rename?: { from: string; diff: FileDiff };
}

/**
 * Holds the current code to some plans: their diffs are made in the base, and the result must equal
 * the code, byte for byte, in every file that is neither listed nor excluded.
 */
export async function compareChange<Result extends Outcome>(
  held: readonly HeldPlan[],
  versions: Versions,
  apply: Apply<Result>,
): Promise<ChangeComparison<Result>> {
  const { base, current } = versions;
  const { placements, order } = await placeTogether(held, versions, apply);
  const whole = await makeTogether(base, order, () => true);

  const entries = placements.flatMap(({ outcome }) => listEntries(outcome.plan));
  const entryFor = (path: string): ListEntry | undefined =>
    entries.find((entry) => entry.path === path) ??
    entries.find((entry) => entryMatches(entry, path));
  const isAllowed = (path: string): boolean =>
    versions.isExcluded(path) || entryFor(path) !== undefined;

  // Following only tells which diffs are to blame. A file that is as planned has none.
  const departures = new Map<Step, Followed>();
  const undone = new Set<Step>();
  for (const [index, { weaves, pending, landed }] of placements.entries()) {
    const differing: Weave[] = [];
    for (const weave of weaves) {
      const isAsPlanned =
        !weave.steps.some((step) => whole.missed.has(step)) &&
        (await agree(whole.tree, current, pathsOf(weave)));
      if (!isAsPlanned) differing.push(weave);
    }
    for (const file of await follow(differing, current, { known: landed, prefer: "landed" })) {
      for (const [step, progress] of file.progress) {
        if (!pending.has(step) || progress.state === "landed") continue;
        if (isAllowed(file.code.path) && isOnlyFilledIn(progress, file)) continue;
        if (departs(progress, held[index]?.mayBePartial)) departures.set(step, file);
        else undone.add(step);
      }
    }
  }

  const plans = placements.map((placement, index) =>
    judgePlan(held[index] as HeldPlan, placement, { departures, undone, isAllowed }, versions),
  );
  requireWork(held, placements, plans, versions.baseName);

  // A diff that is still pending has its own error, so the code is compared with the others alone.
  const planned =
    undone.size === 0
      ? whole.tree
      : (await makeTogether(base, order, (step) => !undone.has(step))).tree;
  const differences: Difference[] = [];
  for (const path of [...new Set([...versions.changed, ...planned.edits.keys()])].sort()) {
    if (versions.isExempt(path) && !planned.edits.has(path)) continue;
    const diff = compareEntries(await planned.read(path), await current.read(path));
    if (!diff || (await differsOnlyInOrder(path, order, versions))) continue;
    const reported = [...departures].flatMap(([step, { code, progress }]) =>
      code.path === path ? (progress.get(step) ?? []) : [],
    );
    const unplanned = isAllowed(path) ? undefined : withoutReported(diff, reported);
    differences.push({
      path,
      diff,
      entry: entryFor(path),
      isExcluded: versions.isExcluded(path),
      unplanned,
    });
  }
  await markRenames(differences, planned, versions);
  return { plans, differences, planned };
}

async function markRenames(
  differences: readonly Difference[],
  planned: Tree,
  { current, baseId }: Versions,
): Promise<void> {
  const withStatus = (status: FileDiff["status"]): Map<string, Difference> =>
    new Map(
      differences.filter(({ diff }) => diff.status === status).map((each) => [each.path, each]),
    );
  const [added, deleted] = [withStatus("added"), withStatus("deleted")];
  if (added.size === 0 || deleted.size === 0) return;
  for (const [from, to] of await current.renamesSince(baseId)) {
    const difference = added.get(to);
    if (!difference || !deleted.has(from)) continue;
    const edit = compareEntries(await planned.read(from), await current.read(to));
    const diff = edit ?? { binary: false, added: 0, removed: 0, hunks: [] };
    difference.rename = { from, diff: { ...diff, status: "renamed" } };
  }
}

/** Whether two trees have the same at some paths. */
export async function agree(a: Tree, b: Tree, paths: readonly string[]): Promise<boolean> {
  for (const path of paths) {
    const [one, other] = [await a.read(path), await b.read(path)];
    // The diff is only worked out where the bytes leave the answer open.
    if (
      ("bytes" in one && "bytes" in other && !one.bytes.equals(other.bytes)) ||
      compareEntries(one, other)
    )
      return false;
  }
  return true;
}

/** Two plans that add lines at one place may do so in either order. Undoing both then gives the base. */
async function differsOnlyInOrder(
  path: string,
  order: readonly Placement[],
  { base, current }: Versions,
): Promise<boolean> {
  const own = order.flatMap((placement) =>
    placement.weaves
      .filter((weave) => pathsOf(weave).join() === path)
      .map((weave) => ({ weave, placement })),
  );
  if (own.length < 2) return false;
  let tree: Tree = current;
  for (const { weave, placement } of own.toReversed()) {
    const [file] = await follow([weave], tree, { known: placement.landed });
    if (!file || stepsIn(file, "overwritten").length > 0) return false;
    tree = withTransitions(tree, [
      { old: file.code, new: versionWith(file.weave, placement.landed) },
    ]);
  }
  return agree(tree, base, [path]);
}

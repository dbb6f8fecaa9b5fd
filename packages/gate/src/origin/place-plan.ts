import type { Tree } from "@plandiff/core";
import type { Plan } from "@plandiff/plan";
import {
  type ApplyOptions,
  applyPlan,
  diffsIn,
  entryOf,
  follow,
  type Outcome,
  type Step,
  stepsIn,
  type Transition,
  versionWith,
  type Weave,
} from "@plandiff/verify";
import { diffKeys, withLanded } from "./same-diffs.ts";
import type { TracedPlan } from "./trace-plan.ts";

/** A plan among the lines of some tree. */
export interface Placement<Result extends Outcome = Outcome> {
  /** The plan applied to its origin, or to that tree if it has none. */
  outcome: Result;
  /** Its files, as that tree has them. */
  weaves: Weave[];
  /** Each diff that has a place at all, by how it stands there. */
  pending: Set<Step>;
  landed: Set<Step>;
  /** With what became of its file, as the end of "a file that …". */
  overwritten: Map<Step, string>;
}

/** Applies a plan to a tree, and may repair it. */
export type Apply<Result> = (plan: Plan, tree: Tree, options: ApplyOptions) => Promise<Result>;

/** What a placement needs to know besides the tree. */
export interface PlaceOptions extends ApplyOptions {
  /** The files that were renamed since a commit. */
  renamesSince?(commit: string): Promise<ReadonlyMap<string, string>>;
}

/** Follows a plan from its origin into a tree. One with no origin is placed there by its text. */
export async function placePlan(
  traced: TracedPlan,
  tree: Tree,
  options: PlaceOptions = {},
): Promise<Placement> {
  const outcome =
    traced.origin?.outcome ?? (await applyPlan(traced.plan, tree, { ...options, isBase: true }));
  return placeOutcome(outcome, traced, tree, options);
}

/** The same for a plan that has been applied to its origin, or to the tree if it has none. */
export async function placeOutcome<Result extends Outcome>(
  applied: Result,
  { origin, landed: keys }: TracedPlan,
  tree: Tree,
  { renamesSince }: PlaceOptions,
): Promise<Placement<Result>> {
  const outcome = withLanded(applied, keys);
  const inConflict = new Set(diffsIn(outcome, "conflict").map(({ block }) => block));
  const placement = {
    outcome,
    pending: new Set<Step>(),
    landed: new Set(
      outcome.steps.filter(({ match, change }) => !match && !inConflict.has(change.block)),
    ),
    overwritten: new Map<Step, string>(),
  };
  if (!origin) {
    for (const step of outcome.steps) {
      if (step.match) placement[step.match.side === "old" ? "pending" : "landed"].add(step);
    }
    return { ...placement, weaves: outcome.weaves() };
  }
  const keyOf = diffKeys(outcome.plan);
  const known = new Set(
    outcome.steps.filter(({ change }) => keys.has(keyOf.get(change.block) ?? "")),
  );
  const renames = renamesSince && (() => renamesSince(origin.commit));
  const files = await follow(outcome.weaves(), tree, { known, renames });
  for (const [step, { state, reason = "" }] of files.flatMap(({ progress }) => [...progress])) {
    if (state === "overwritten") placement.overwritten.set(step, reason);
    else placement[state].add(step);
  }
  return { ...placement, weaves: files.map(({ weave }) => weave) };
}

/** Whether every diff has a place, and none is overwritten. */
export function isSound({ outcome, overwritten }: Placement): boolean {
  return (
    overwritten.size === 0 &&
    diffsIn(outcome, "conflict").length === 0 &&
    outcome.plan.malformed.length === 0
  );
}

/** A tree with the files of a placement as they are once some of its pending diffs are made. */
export function withDiffs(
  tree: Tree,
  { weaves, landed }: Pick<Placement, "weaves" | "landed">,
  made: ReadonlySet<Step>,
): Tree {
  const transitions = weaves
    .filter(({ steps }) => steps.some((step) => made.has(step)))
    .map((weave) => ({
      old: versionWith(
        weave,
        weave.steps.filter((step) => landed.has(step)),
      ),
      new: versionWith(
        weave,
        weave.steps.filter((step) => landed.has(step) || made.has(step)),
      ),
    }));
  return withTransitions(tree, transitions);
}

/** A tree in which some files have changed. One may take the path that another leaves. */
export function withTransitions(tree: Tree, transitions: readonly Transition[]): Tree {
  const left = transitions
    .filter(({ old }) => old.file)
    .map(({ old: { path } }) => ({ path, file: undefined }));
  const written = transitions.map((each) => each.new).filter(({ file }) => file);
  return tree.with([...left, ...written].map(({ path, file }) => [path, entryOf(file)]));
}

/** Makes some pending diffs of a placement in another tree, wherever they still have a place. */
export async function makeIn(
  tree: Tree,
  { weaves, landed }: Placement,
  wanted: ReadonlySet<Step>,
): Promise<{ tree: Tree; missed: Step[] }> {
  const own = weaves.filter(({ steps }) => steps.some((step) => wanted.has(step)));
  const files = await follow(own, tree, { known: landed });
  const made = new Set(
    files.flatMap((file) => stepsIn(file, "pending")).filter((step) => wanted.has(step)),
  );
  const there = {
    weaves: files.map(({ weave }) => weave),
    landed: new Set(files.flatMap((file) => stepsIn(file, "landed"))),
  };
  const missed = files
    .flatMap((file) => stepsIn(file, "overwritten"))
    .filter((step) => wanted.has(step));
  return { tree: withDiffs(tree, there, made), missed };
}

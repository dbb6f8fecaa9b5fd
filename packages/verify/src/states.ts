import type { Side } from "@plandiff/core";
import { type Change, declaredPlace, groupByFile, growth } from "./change.ts";
import { type Match, matchChange, swapSides } from "./match.ts";
import type { Looking } from "./place-hunks.ts";
import type { TextFile, Tree } from "./repository.ts";
import { withoutSharedContext } from "./shared-context.ts";

/** How one change stands. It was compared with `tree`, and with no match it is in conflict. */
export interface Step {
  change: Change;
  tree: Tree;
  match?: Match;
  /** In `tree`, the applied changes after this one are undone. */
  undone?: true;
}

/** How some changes stand. */
export interface Course {
  steps: Step[];
  /** The files with every pending change applied. */
  after: Tree;
  /** The files as they are, and at each point before and after a change. */
  versions: Tree[];
}

/** Finds out how each change stands. `prefer` is the side to take where the files fit both. */
export function traceFiles(changes: readonly Change[], before: Tree, prefer: Side): Course {
  const after = new Map(before);
  const courses = groupByFile(changes).map((group) => {
    const start = new Map<string, TextFile>();
    for (const path of new Set(group.flatMap(({ paths }) => Object.values(paths)))) {
      const file = before.get(path);
      if (file) start.set(path, file);
      after.delete(path);
    }
    let course = traceGroup(group, start, prefer);
    if (group.length > 1 && conflictsIn(course) > 0) {
      const trimmed = traceGroup(withoutSharedContext(group), start, prefer);
      if (conflictsIn(trimmed) < conflictsIn(course)) course = trimmed;
    }
    for (const [path, file] of course.after) after.set(path, file);
    return course;
  });
  return {
    steps: courses.flatMap(({ steps }) => steps),
    after,
    versions: [before, ...courses.flatMap(({ versions }) => versions)],
  };
}

function conflictsIn({ steps }: Course): number {
  return steps.filter((step) => !step.match).length;
}

/**
 * A later diff may build on an earlier one, or overwrite it. So applied diffs are found by undoing
 * them from the last to the first, and pending ones by applying them from the first to the last.
 */
function traceGroup(changes: readonly Change[], tree: Tree, prefer: Side): Course {
  const forward = applyInOrder(changes, tree, [], prefer);
  const allPending = conflictsIn(forward) === 0;
  // Where the diffs cancel out, the files fit both readings.
  if (allPending && prefer === "old") return forward;
  const { steps: backward, versions } = undoInReverse(changes, tree, prefer);
  const applied = backward.filter((step) => step.match);
  if (applied.length === 0 || (allPending && applied.length < changes.length)) return forward;
  const mixed = applyInOrder(changes, tree, applied, "old");
  // What an applied diff has since changed is not the fault of one above it.
  const steps = mixed.steps.map((step, index): Step => {
    const undone = backward.at(-1 - index) as Step;
    const isBlamed = !step.match && step.tree === tree && undone.tree !== tree;
    return isBlamed ? { ...undone, undone: true } : step;
  });
  return { steps, after: mixed.after, versions: [...versions, ...mixed.versions] };
}

function undoInReverse(
  changes: readonly Change[],
  start: Tree,
  prefer: Side,
): Omit<Course, "after"> {
  const steps: Step[] = [];
  const versions: Tree[] = [];
  for (const [index, change] of [...changes.entries()].reverse()) {
    const tree = versions.at(-1) ?? start;
    const match = matchChange(change, tree, driftBy(changes.slice(0, index)), prefer);
    const isApplied = match?.side === "new";
    steps.push({ change, tree, ...(isApplied && { match }) });
    if (isApplied) versions.push(swapSides(change, tree, match));
  }
  return { steps, versions };
}

function applyInOrder(
  changes: readonly Change[],
  start: Tree,
  applied: readonly Step[],
  prefer: Side,
): Course {
  const present = applied.map((step) => step.change);
  const versions: Tree[] = [];
  const steps = changes.map((change): Step => {
    const known = applied.find((step) => step.change === change);
    if (known) return known;
    const tree = versions.at(-1) ?? start;
    const match = matchChange(change, tree, driftBy(present), prefer);
    if (match?.side !== "old") return { change, tree };
    versions.push(swapSides(change, tree, match));
    present.push(change);
    return { change, tree, match };
  });
  return { steps, versions, after: versions.at(-1) ?? start };
}

function driftBy(changes: readonly Change[]): Looking["drift"] {
  const hunks = changes.flatMap((change) => change.hunks);
  return (at) =>
    hunks.reduce(
      (sum, hunk) => ((declaredPlace(hunk, "old") ?? at) < at ? sum + growth(hunk) : sum),
      0,
    );
}

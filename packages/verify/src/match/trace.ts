import type { Side } from "@plandiff/core";
import { copyFiles, type Files } from "../files/text-file.ts";
import { applyDiff, type Effect, revertDiff } from "./apply-diff.ts";
import { type Change, copiesFirst, declaredPlace, groupByFile, growth } from "./change.ts";
import { type Match, type MatchOptions, matchChange } from "./match-change.ts";
import { hasOldLines, withoutSharedContext } from "./shared-context.ts";

/** How one change stands. With no match, it is in conflict. */
export interface Step {
  change: Change;
  match?: Match;
  /** For each hunk, by how many lines the plan's other diffs had moved it when it was matched. */
  drifts: number[];
  /** What it does to its file, unless it is in conflict. */
  effect?: Effect;
}

/** How the changes to one file stand. A rename or a copy joins two files into one trace. */
export interface Trace {
  steps: Step[];
  /** The files with every applied change undone, as they are, and with every pending one made. */
  start: Files;
  before: Files;
  after: Files;
}

/** How to trace changes. */
export type TraceOptions = Omit<MatchOptions, "drifts">;

/** Finds out how each change stands. */
export function traceChanges(
  changes: readonly Change[],
  files: Files,
  options: TraceOptions,
): Trace[] {
  return groupByFile(copiesFirst(changes, files)).map((group) => {
    const before: Files = new Map();
    for (const path of group.flatMap(({ paths }) => Object.values(paths))) {
      const file = files.get(path);
      if (file) before.set(path, file);
    }
    const trace = traceGroup(group, before, options);
    if (group.length === 1 || conflictsIn(trace) === 0) return trace;
    const trimmed = traceTrimmed(group, before, options);
    return conflictsIn(trimmed) < conflictsIn(trace) ? trimmed : trace;
  });
}

/**
 * Traces changes without the context that they share. A reviewer still sees that context, so a
 * change keeps all of it unless some version of the file has its hunks just as they are written.
 */
function traceTrimmed(group: readonly Change[], before: Files, options: TraceOptions): Trace {
  const trimmed = withoutSharedContext(group);
  const trace = traceGroup(trimmed, before, options);
  const unconfirmed = new Set(group.filter((change, index) => change !== trimmed[index]));
  for (const { files } of replay(trace)) {
    for (const change of unconfirmed) if (hasOldLines(change, files)) unconfirmed.delete(change);
    if (unconfirmed.size === 0) return trace;
  }
  const confirmed = group.map((change, index) =>
    unconfirmed.has(change) ? change : (trimmed[index] as Change),
  );
  return traceGroup(confirmed, before, options);
}

function conflictsIn({ steps }: Trace): number {
  return steps.filter((step) => !step.match).length;
}

/**
 * A later diff may build on an earlier one, or overwrite it. So applied diffs are found by undoing
 * them from the last to the first, and pending ones by applying them from the first to the last.
 */
function traceGroup(changes: readonly Change[], before: Files, options: TraceOptions): Trace {
  const { prefer } = options;
  const forward = applyInOrder(changes, before, [], options);
  const allPending = conflictsIn(forward) === 0;
  // Where the diffs cancel out, the files fit both readings.
  if (allPending && prefer === "old") return forward;
  const { applied, start } = undoInReverse(changes, before, options);
  if (applied.length === 0 || (allPending && applied.length < changes.length)) return forward;
  const mixed = { ...applyInOrder(changes, before, applied, { ...options, prefer: "old" }), start };
  const done = mixed.steps.findIndex(({ match }) => match?.side !== "new");
  if (prefer !== "old" || done <= 0 || done === applied.length) return mixed;

  // A diff that removes what a pending one adds may only seem to be applied.
  const first = undoInReverse(changes.slice(0, done), before, options);
  const inOrder = { ...applyInOrder(changes, before, first.applied, options), start: first.start };
  return conflictsIn(inOrder) === 0 ? inOrder : mixed;
}

function undoInReverse(
  changes: readonly Change[],
  before: Files,
  options: TraceOptions,
): { applied: Step[]; start: Files } {
  const start = copyFiles(before);
  const shifts = changes.flatMap((change) => shiftsOf({ change }));
  const applied = changes.toReversed().flatMap((change) => {
    shifts.length -= shiftsOf({ change }).length;
    const step = findSide(change, start, shifts, options, "new");
    return step.match ? { ...step, effect: revertDiff(change, start, step.match) } : [];
  });
  return { applied, start };
}

function applyInOrder(
  changes: readonly Change[],
  before: Files,
  applied: readonly Step[],
  options: TraceOptions,
): Trace {
  const after = copyFiles(before);
  const appliedSteps = new Map(applied.map((step) => [step.change, step]));
  const shifts = applied.flatMap(shiftsOf);
  const steps = changes.map((change): Step => {
    const step = appliedSteps.get(change) ?? findSide(change, after, shifts, options, "old");
    if (step.match?.side !== "old") return step;
    for (const shift of shiftsOf(step)) shifts.push(shift);
    return { ...step, effect: applyDiff(change, after, step.match) };
  });
  return { steps, start: before, before, after };
}

/** A hunk of another diff that is in the file, and moves the lines below it. */
interface Shift {
  at: number;
  by: number;
}

function shiftsOf({ change, match }: Pick<Step, "change" | "match">): Shift[] {
  return change.hunks.flatMap((hunk, index) => {
    const at = declaredPlace(hunk, "old") ?? match?.places[index]?.at;
    return at === undefined || growth(hunk) === 0 ? [] : { at, by: growth(hunk) };
  });
}

function findSide(
  change: Change,
  files: Files,
  shifts: readonly Shift[],
  options: TraceOptions,
  side: Side,
): Step {
  const drifts = change.hunks.map((hunk) => {
    const at = declaredPlace(hunk, "old") ?? 0;
    let drift = 0;
    for (const shift of shifts) if (shift.at < at) drift += shift.by;
    return drift;
  });
  const match = matchChange(change, files, { ...options, drifts });
  return { change, drifts, match: match?.side === side ? match : undefined };
}

/** The files at one point of a trace. They change in place as the replay goes on. */
export interface Moment {
  files: Files;
  /** The step in conflict that is to be explained by these files. */
  conflict?: Step;
  /** How the files differ from those on the disk, as the end of a sentence. */
  when: string;
}

/** Goes through every version of a trace's files: as they are, then back, then forward. */
export function* replay({ steps, before }: Trace): Generator<Moment> {
  yield { files: before, when: "" };
  const explained = new Set<Step>();
  const firstPending = steps.findIndex(({ match }) => match?.side === "old");

  let files = copyFiles(before);
  let when = "";
  for (const [index, step] of [...steps.entries()].reverse()) {
    const { change, match } = step;
    if (match?.side === "new") {
      revertDiff(change, files, match);
      when = " before the diffs below";
      yield { files, when };
    } else if (!match && when && (firstPending < 0 || index < firstPending)) {
      // What an applied diff has since changed is not the fault of a diff above it.
      explained.add(step);
      yield { files, when, conflict: step };
    }
  }

  [files, when] = [copyFiles(before), ""];
  for (const step of steps) {
    if (step.match?.side === "old") {
      applyDiff(step.change, files, step.match);
      when = " after the diffs above";
      yield { files, when };
    } else if (!step.match && !explained.has(step)) {
      yield { files, when, conflict: step };
    }
  }
}

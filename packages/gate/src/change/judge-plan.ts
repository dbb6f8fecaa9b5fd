import { type Problem, quote } from "@plandiff/core";
import { joinLines, sideLines } from "@plandiff/diff";
import {
  type Block,
  createDocument,
  type DiffBlock,
  type Document,
  entryMatches,
  isPattern,
  listEntries,
  report,
  sortedProblems,
} from "@plandiff/plan";
import { changedPaths, type Listing } from "@plandiff/repo";
import {
  type BlockResult,
  checkWritable,
  type Followed,
  type Outcome,
  reportOnBlock,
  type Step,
  withUnexpectedStates,
} from "@plandiff/verify";
import type { Placement } from "../origin/place-plan.ts";
import type { TracedPlan } from "../origin/trace-plan.ts";
import { reportDeparture } from "./report-departure.ts";
import type { Versions } from "./versions.ts";

/** A plan that a change is held to, and what is demanded of it. */
export interface HeldPlan extends TracedPlan {
  /** Any whole diffs may land, and no letter is due yet. */
  mayBePartial?: boolean;
  /** The base has the plan, so it was checked then, and parts of it may have landed since. */
  isMerged?: boolean;
  /** A diff that was overwritten before this change is only a warning. */
  mayBeOverwritten?: boolean;
  /** The files as they were when the work on the plan began, if that was before the base. */
  begunAt?: Listing;
}

/** A plan with the states that its blocks and entries have after a change. */
export type JudgedPlan<Result extends Outcome = Outcome> = Result & {
  /** The diffs that this change has made. */
  made: DiffBlock[];
};

/** What following all the plans into the current code has shown. */
interface Findings {
  /** The diffs at whose place the code has something else, each with its file. */
  departures: ReadonlyMap<Step, Followed>;
  /** The diffs that are still pending. */
  undone: ReadonlySet<Step>;
  /** Whether a file is listed or excluded. */
  isAllowed(path: string): boolean;
}

/** Turns the states that a plan's diffs have on the base into those that they have now. */
export function judgePlan<Result extends Outcome>(
  held: HeldPlan,
  placement: Placement<Result>,
  findings: Findings,
  versions: Versions,
): JudgedPlan<Result> {
  const { outcome } = placement;
  const { plan } = outcome;
  const atBase = `at ${quote(versions.baseName)}`;
  const update = `\`plandiff draft --update\` with ${quote(`--base ${versions.baseName}`)}`;
  const entryLines = new Set(listEntries(plan).map(({ line }) => line));
  const isRelevant = (problem: Problem): boolean =>
    !held.isMerged || plan.problems.includes(problem) || !entryLines.has(problem.place.start.line);
  const document = createDocument(plan.source, outcome.problems.filter(isRelevant));
  const stepOf = new Map<Block, Step>(outcome.steps.map((step) => [step.change.block, step]));
  const made: DiffBlock[] = [];

  const results = outcome.results.map((result): BlockResult => {
    const { block, paths } = result;
    const step = stepOf.get(block);
    if (!step || block.type !== "diff" || result.state === "conflict" || result.state === "skipped")
      return result;
    const diff = `the diff of ${quote(block.file)}`;
    const [reason, departure] = [placement.overwritten.get(step), findings.departures.get(step)];
    if (reason !== undefined) {
      reportOnBlock(document, block, {
        rule: held.mayBeOverwritten ? "stale-plan" : "conflict",
        message: `Found ${diff}, which ${reason} ${atBase}, expected it pending there`,
        hint: `Revise this diff, or let ${update} write the work into the plan, and ask for approval again. If the plan is given up, set \`status: abandoned\`.`,
      });
      return { block, paths, state: "conflict" };
    }
    if (placement.landed.has(step)) {
      if (!held.isMerged) {
        reportOnBlock(document, block, {
          rule: "already-applied",
          message: `Found ${diff} already applied ${atBase}, expected it pending there`,
          hint: "This change does not carry it out. Check that it quotes the code rightly, and that the base is from before the work.",
        });
      }
      return { ...result, state: "applied" };
    }
    checkWritable(document, result, outcome.after);
    if (departure) {
      reportDeparture(
        document,
        step,
        departure,
        `If the code is right, ${update} writes it into the plan. Then ask for approval again. \`plandiff review PLAN --base REF\` shows the difference, and does both.`,
      );
      return { block, paths, state: "conflict" };
    }
    if (!findings.undone.has(step)) {
      made.push(block);
      return { ...result, state: "applied" };
    }
    if (!held.mayBePartial) {
      reportOnBlock(document, block, {
        rule: "unexpected-state",
        message: `Found ${diff} pending, expected it applied`,
        hint: `If the plan lands in several changes, give it \`status: in-progress\`. If this diff is no longer wanted, run ${update}, and ask for approval again.`,
      });
    }
    return { ...result, state: "pending" };
  });

  const entries = judgeLetters(document, held, versions);
  // What is left to report are the diffs that were not compared, or only guessed.
  const isDue = ({ state, paths }: BlockResult): boolean =>
    state === "applied" ||
    (state === "skipped" &&
      (!held.mayBePartial || Object.values(paths).some((path) => versions.changed.includes(path))));
  const due = { plan, problems: document.problems, results: results.filter(isDue), entries: [] };
  return {
    ...outcome,
    results,
    entries,
    made,
    problems: withUnexpectedStates(due, "applied", findings.isAllowed),
  };
}

/** Tells whether each entry's letter is fulfilled, and reports those that are due and are not. */
function judgeLetters(
  document: Document,
  held: HeldPlan,
  { base, current }: Versions,
): Outcome["entries"] {
  const entries = listEntries(held.plan);
  const before = held.begunAt ?? base.listing;
  const changed = entries.length > 0 ? changedPaths(before, current.listing) : [];
  return entries.map((entry) => {
    const { letter } = entry;
    const own = changed.filter((path) => entryMatches(entry, path));
    const [wasThere, isThere] = [before, current.listing].map(
      (listing) => (path: string) => listing.has(path),
    ) as [Test, Test];
    const isMade = {
      A: own.some((path) => !wasThere(path)) || isThere(entry.path),
      M: own.some((path) => wasThere(path) && isThere(path)),
      D: own.some((path) => !isThere(path)) || (!isPattern(entry) && !isThere(entry.path)),
    };
    if (letter ? isMade[letter] : own.length > 0) return { entry, state: "applied" };
    if (letter && !held.mayBePartial) {
      report(document, entry.span, {
        rule: "unexpected-state",
        message: `Found ${quote(entry.path)} not ${verbs[letter]}, expected it ${verbs[letter]}, as the plan's list promises`,
        hint: "If the plan lands in several changes, give it `status: in-progress`. Otherwise correct this entry, and ask for approval again.",
      });
    }
    return { entry, state: "pending" };
  });
}

type Test = (path: string) => boolean;

const verbs = { A: "added", M: "modified", D: "deleted" } as const;

/** New plans that leave the base as it is say nothing about the change, so they must not pass. */
export function requireWork(
  held: readonly HeldPlan[],
  placements: readonly Placement[],
  judged: readonly JudgedPlan[],
  baseName: string,
): void {
  if (held.some(({ plan, isMerged }) => isMerged || plan.lists.length > 0)) return;
  if (placements.some(({ pending }) => [...pending].some(changesSomething))) return;
  for (const [index, { pending, landed }] of placements.entries()) {
    const [step] = [...landed, ...pending];
    const target = judged[index];
    if (!step || !target) continue;
    const document = createDocument(target.plan.source, target.problems);
    reportOnBlock(document, step.change.block, {
      rule: "unexpected-state",
      message: `Found no diff that was pending at ${quote(baseName)}, expected at least one that this change carries out`,
      hint: "Give `--since` a commit from before the work.",
    });
    target.problems = sortedProblems(document);
    return;
  }
}

/** A diff of context alone, or one that adds back what it removes, is pending in name only. */
function changesSomething({ change: { block, paths } }: Step): boolean {
  const { hunks, oldMode, newMode } = block.diff;
  if (paths.old !== paths.new || oldMode !== newMode) return true;
  return hunks.some(
    ({ lines }) => joinLines(sideLines(lines, "old")) !== joinLines(sideLines(lines, "new")),
  );
}

import {
  type Edit,
  hasErrors,
  type Problem,
  type SnapshotFile,
  secretPaths,
  type Tree,
} from "@plandiff/core";
import {
  type Block,
  entryMatches,
  listEntries,
  type Plan,
  readPlan,
  rewriteFence,
  writeDiffs,
} from "@plandiff/plan";
import { appliedSteps, applyPlan, diffsIn, namedPaths, type Outcome } from "@plandiff/verify";
import { checkResult } from "../check-result.ts";
import { type BlockChange, rewritePlan, rewritesOf, snippetVersions } from "../rewrite-plan.ts";
import { actualEnds, actualFiles, type PlannedFile, plannedFiles } from "./actual-files.ts";
import { appendFiles, filesLeftOver } from "./append-files.ts";
import { assignChangesToDiffs } from "./assign-changes.ts";
import {
  correctLetters,
  letterEdit,
  lettersOf,
  ownLinesOnly,
  type Relettered,
} from "./listed-files.ts";

/** A plan that shows a change as it was made, or why there is none. */
export type Updated =
  | {
      type: "updated";
      plan: Plan;
      changes: BlockChange[];
      /** The paths of the diffs that were added at the end. */
      appended: string[];
      relettered: Relettered[];
      /** The diffs that were left alone, since they do not fit the base and their file is unchanged. */
      unmatched: Block[];
      /** The changed files that may hold secrets. None of their text goes into the plan. */
      withheld: string[];
    }
  | { type: "refused"; reason: string; problems: Problem[] };

/** Rewrites a plan's diffs so that they show the change that these files make to `base`. */
export async function updatePlan(
  plan: Plan,
  changed: readonly SnapshotFile[],
  base: Tree,
): Promise<Updated> {
  if (hasErrors(plan.problems)) return refusal("it has errors", plan.problems);
  const entries = listEntries(plan);
  const isListed = (path: string): boolean => entries.some((entry) => entryMatches(entry, path));
  const named = new Set(namedPaths(plan.blocks.filter(({ type }) => type === "diff")));
  const toShow = changed.filter((file) =>
    lettersOf(file).some(({ path }) => named.has(path) || !isListed(path)),
  );
  const secret = secretPaths(toShow);
  const files = toShow.filter(({ path }) => !secret.has(path));
  const draft = await applyPlan(await readPlan(writeDiffs(files)), base, asBase);
  const error = draft.problems.find(({ severity }) => severity === "error");
  if (error) return refusal(`this change does not fit in a plan: ${error.message}`);
  const former = await applyPlan(plan, base, asBase);
  const actual = actualFiles(draft);
  const isTouched = ({ start, end }: PlannedFile): boolean =>
    actual.paths.has(start.path) || actual.paths.has(end.path);

  const binaries = refreshBinaries(former, draft);
  const all = plannedFiles(former).filter(
    ({ start, end }) => !secret.has(start.path) && !secret.has(end.path),
  );
  const planned = all.filter(({ remaining }) => remaining.length > 0);
  // With the wrong base, every diff would be removed as not done.
  const isUnrelated = !all.some((each) => isTouched(each) || appliedSteps(each.weave).length > 0);
  const hasParts = all.length + entries.length > 0;
  const touchesList = changed.flatMap(lettersOf).some(({ path }) => isListed(path));
  if (!touchesList && (files.length === 0 || (hasParts && isUnrelated && binaries.size === 0))) {
    const advice = "If the work is committed, name the commit before it with --base";
    return refusal(`the change touches none of its files. ${advice}`);
  }

  const ends = actualEnds(planned, actual);
  for (const [file, end] of ends) if (isListed(end.path)) ends.set(file, ownLinesOnly(file, end));
  const diffs = [...ends].flatMap(([file, end]) =>
    rewritesOf(file.weave, assignChangesToDiffs(file, end)).filter(
      ({ step }) => step.match || isTouched(file),
    ),
  );
  const handled = new Set<Block>(diffs.map(({ step }) => step.change.block));
  const unmatched = diffsIn(former, "conflict").flatMap(({ block }) =>
    handled.has(block) ? [] : block,
  );

  const shown = new Set([...binaries.keys()].map(({ file }) => file));
  const others = files.filter(({ path }) => !shown.has(path));
  const appended = filesLeftOver(others, actual, ends).filter((file) =>
    lettersOf(file).some(({ path }) => !isListed(path)),
  );
  const relettered = correctLetters(plan, changed);
  const rewritten = await rewritePlan(former, {
    diffs,
    snippets: await snippetVersions(former, diffs, async (version) => version),
    edits: [
      ...[...binaries.values()].flat(),
      ...relettered.map(letterEdit),
      ...appendFiles(plan, appended),
    ],
  });
  const intended = [
    ...[...actual.paths.values()].flatMap((change) =>
      isListed(change.new.path) ? [] : change.new,
    ),
    ...[...ends.values()].filter(
      ({ path, file }) => file && isListed(path) && actual.paths.has(path),
    ),
  ];
  const result = await applyPlan(rewritten.plan, base, asBase);
  const problems = await checkResult(result, intended, unmatched.length);
  if (problems.length > 0) return refusal("its diffs would not give the change", problems);

  const refreshed = [...binaries].flatMap(([block, edits]): BlockChange[] =>
    edits.length > 0 ? [{ block, kind: "rewritten", lost: [] }] : [],
  );
  return {
    type: "updated",
    plan: rewritten.plan,
    changes: [...rewritten.changes, ...refreshed].sort((a, b) => a.block.line - b.block.line),
    appended: appended.map(({ path }) => path),
    relettered,
    unmatched,
    withheld: [...secret],
  };
}

const asBase = { isBase: true };

function refusal(reason: string, problems: Problem[] = []): Updated {
  return { type: "refused", reason, problems };
}

/** For each diff of a binary file or a submodule that the change has too, the edits that update it. */
function refreshBinaries(former: Outcome, draft: Outcome): Map<Block, Edit[]> {
  const skipped = (outcome: Outcome): Block[] =>
    diffsIn(outcome, "skipped").map(({ block }) => block);
  const bodyOf = ({ fence }: Block): string => fence.text.replace(/\r?\n|(?<!\n)$/g, "\n");
  const waiting = skipped(draft);
  const edits = new Map<Block, Edit[]>();
  for (const block of skipped(former)) {
    const index = waiting.findIndex(({ file }) => file === block.file);
    const [actual] = index < 0 ? [] : waiting.splice(index, 1);
    if (!actual) continue;
    const isSame = bodyOf(actual) === bodyOf(block);
    edits.set(
      block,
      isSame ? [] : rewriteFence(former.plan.source, block.fence, 1, bodyOf(actual)),
    );
  }
  return edits;
}

import type { TextLine, Tree } from "@plandiff/core";
import { type Block, createDocument, type Plan, sortedProblems } from "@plandiff/plan";
import type { Outcome } from "../apply-plan.ts";
import { withFiles } from "../files/entries.ts";
import { copyFiles, type Files } from "../files/text-file.ts";
import { withListedFiles } from "../listed-files.ts";
import { revertDiff } from "../match/apply-diff.ts";
import type { Change } from "../match/change.ts";
import { type Match, matchChange } from "../match/match-change.ts";
import { reportOnLine } from "../report/report-at.ts";
import { type Drift, restoreLines } from "./restore-lines.ts";
import { skipAfterConflict, withoutConflicts } from "./skip-blocks.ts";

/**
 * Compares plans that should all be applied, by undoing them from the last to the first. A line that
 * has drifted is put back, and carried along until the plan that wrote it is undone.
 */
export async function revertSeries<Result extends Outcome>(
  plans: readonly Plan[],
  code: Tree,
  apply: (plan: Plan, tree: Tree) => Promise<Result>,
): Promise<Result[]> {
  let tree = code;
  const drifts = new Map<TextLine, Drift>();
  const lostPaths = new Set<string>();
  const results: Result[] = [];
  for (const plan of plans.toReversed()) {
    const outcome = await apply(plan, tree);
    const files = copyFiles(outcome.before);
    const isSound = outcome.steps.every(({ match }) => match);
    const restored = new Set<Block>();
    for (const { change, match } of outcome.steps.toReversed()) {
      const isLost = Object.values(change.paths).some((path) => lostPaths.has(path));
      const applied = isSound
        ? match
        : (findApplied(change, files) ?? (isLost ? undefined : restore(change, files, drifts)));
      if (applied?.side !== "new") continue;
      if (!match) restored.add(change.block);
      const { splices } = revertDiff(change, files, applied);
      blame(
        change,
        splices.flatMap(({ added }) => added),
        drifts,
      );
    }
    tree = await withListedFiles(withFiles(tree, outcome.before, files), plan, "pending");
    results.unshift(
      skipAfterConflict(withoutConflicts(outcome, restored, { state: "applied" }), lostPaths),
    );
  }
  return results.map((result) => withDrifts(result, [...drifts.values()]));
}

function findApplied(change: Change, files: Files): Match | undefined {
  const match = matchChange(change, files, { prefer: "new", drifts: [] });
  return match?.side === "new" ? match : undefined;
}

function restore(change: Change, files: Files, drifts: Map<TextLine, Drift>): Match | undefined {
  const path = change.paths.new ?? "";
  const trial = copyFiles(files);
  const file = trial.get(path);
  const found = file && restoreLines(change, file);
  // With no line to blame, the diff keeps its own conflict.
  const match = found?.size ? findApplied(change, trial) : undefined;
  if (!file || !found || !match) return undefined;
  files.set(path, file);
  for (const [line, drift] of found) drifts.set(line, drift);
  return match;
}

/** Makes a diff the one to blame for each drifted line that it added. */
function blame(change: Change, added: readonly TextLine[], drifts: Map<TextLine, Drift>): void {
  const own = change.hunks.flatMap(({ lines }) => lines.filter(({ kind }) => kind === "add"));
  for (const [index, line] of own.entries()) {
    const drift = drifts.get(added[index] as TextLine);
    if (drift) Object.assign(drift, { change, line });
  }
}

/** Reports the first drifted line of each hunk. */
function withDrifts<Result extends Outcome>(result: Result, drifts: readonly Drift[]): Result {
  const document = createDocument(result.plan.source, result.problems);
  const blamed = new Set<Block>();
  for (const { change } of result.steps) {
    const own = drifts.filter((drift) => drift.change === change);
    for (const [index, { lines }] of own.length > 0 ? change.hunks.entries() : []) {
      const [drift] = lines.flatMap((line) => own.filter((each) => each.line === line));
      if (!drift) continue;
      reportOnLine(document, change.block, index, drift.line, drift.finding);
      blamed.add(change.block);
    }
  }
  const results = result.results.map((each) =>
    blamed.has(each.block)
      ? { block: each.block, paths: each.paths, state: "conflict" as const }
      : each,
  );
  return { ...result, results, problems: sortedProblems(document) };
}

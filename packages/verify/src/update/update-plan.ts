import { type Edit, hasErrors, type Problem, type ReadEntry, type Snapshot } from "@plandiff/core";
import { type Block, type Plan, readPlan, rewriteFence, writeDiffs } from "@plandiff/plan";
import { UsageError } from "@plandiff/system";
import { withCode } from "../code/open-code.ts";
import { type Comparison, comparePlan } from "../compare-plan.ts";
import { checkResult, diffsInConflict } from "../rewrite/check-result.ts";
import { type FileHistory, fileHistories } from "../rewrite/file-history.ts";
import { type BlockChange, type Rewriting, rewritePlan } from "../rewrite/rewrite-plan.ts";
import { snippetVersions } from "../rewrite/snippet-versions.ts";
import { actualEnds, actualFiles } from "./actual-files.ts";
import { appendFiles, filesLeftOver } from "./append-files.ts";
import { shareOut } from "./share-out.ts";

/** A plan that shows a change as it was made, or why there is none. */
export type Updated =
  | {
      type: "updated";
      plan: Plan;
      changes: BlockChange[];
      /** The paths of the diffs that were added at the end. */
      appended: string[];
      /** The diffs that were left alone, since they do not fit the base and their file is unchanged. */
      unmatched: Block[];
    }
  | { type: "refused"; reason: string; problems: Problem[] };

/** Rewrites a plan's diffs so that they show a captured change, whose code must be at hand. */
export function updatePlan(plan: Plan, snapshot: Snapshot): Promise<Updated> {
  const { target, repository } = snapshot;
  const update = (base: ReadEntry): Promise<Updated> => updateFrom(plan, snapshot, base);
  if (target.kind === "folders") return withCode([plan], { repo: target.baseline }, update);
  if (!repository || target.kind === "branch" || target.kind === "pr") {
    throw new UsageError("--update needs the code itself. Check the change out, and use --base.");
  }
  if (repository.base === null) return update(async () => ({ type: "missing" }));
  return withCode([plan], { repo: repository.root, ref: repository.base }, update);
}

async function updateFrom(plan: Plan, snapshot: Snapshot, base: ReadEntry): Promise<Updated> {
  if (hasErrors(plan.problems)) return refusal("it has errors", plan.problems);
  const draft = await comparePlan(await readPlan(writeDiffs(snapshot.files)), base, asBase);
  const error = draft.problems.find(({ severity }) => severity === "error");
  if (error) return refusal(`this change does not fit in a plan: ${error.message}`);
  const former = await comparePlan(plan, base, asBase);
  const actual = actualFiles(draft);
  const isTouched = ({ start, end }: FileHistory): boolean =>
    actual.paths.has(start.path) || actual.paths.has(end.path);

  const binaries = refreshBinaries(former, draft);
  const all = fileHistories(former);
  const histories = all.filter(({ remaining }) => remaining.length > 0);
  // With the wrong base, every diff would be removed as not done.
  const isUnrelated = !all.some((each) => isTouched(each) || each.applied.length > 0);
  if (snapshot.files.length === 0 || (all.length > 0 && isUnrelated && binaries.size === 0)) {
    const advice = "If the work is committed, name the commit before it with --base";
    return refusal(`the change touches none of its files. ${advice}`);
  }

  const ends = actualEnds(histories, actual);
  const diffs: Rewriting["diffs"] = new Map();
  for (const [history, end] of ends) {
    const versions = [history.start, ...shareOut(history, end)];
    for (const [index, effect] of history.remaining.entries()) {
      const [old = end, next = end] = versions.slice(index);
      if (effect.step.match || isTouched(history)) diffs.set(effect, { old, new: next });
    }
  }
  const handled = new Set<Block>([...diffs.keys()].map(({ block }) => block));
  const unmatched = diffsInConflict(former).filter((block) => !handled.has(block));

  const shown = new Set([...binaries.keys()].map(({ file }) => file));
  const others = snapshot.files.filter(({ path }) => !shown.has(path));
  const appended = filesLeftOver(others, actual, ends);
  const rewritten = await rewritePlan(former, {
    diffs,
    snippets: await snippetVersions(former, diffs, async (version) => version),
    edits: [...[...binaries.values()].flat(), ...appendFiles(plan, appended)],
  });
  const intended = [...actual.paths.values()].map((change) => change.new);
  const result = await comparePlan(rewritten.plan, base, asBase);
  const problems = await checkResult(result, intended, base, unmatched.length);
  if (problems.length > 0) return refusal("its diffs would not give the change", problems);

  const refreshed = [...binaries].flatMap(([block, edits]): BlockChange[] =>
    edits.length > 0 ? [{ block, kind: "rewritten", lost: [] }] : [],
  );
  return {
    type: "updated",
    plan: rewritten.plan,
    changes: [...rewritten.changes, ...refreshed].sort((a, b) => a.block.line - b.block.line),
    appended: appended.map(({ path }) => path),
    unmatched,
  };
}

const asBase = { isBase: true };

function refusal(reason: string, problems: Problem[] = []): Updated {
  return { type: "refused", reason, problems };
}

/** For each diff of a binary file or a submodule that the change has too, the edits that update it. */
function refreshBinaries(former: Comparison, draft: Comparison): Map<Block, Edit[]> {
  const skipped = ({ results }: Comparison): Block[] =>
    results.flatMap(({ block, state }) =>
      block.type === "diff" && state === "skipped" ? block : [],
    );
  const textOf = ({ fence }: Block): string => fence.text.replace(/\r?\n|(?<!\n)$/g, "\n");
  const waiting = skipped(draft);
  const edits = new Map<Block, Edit[]>();
  for (const block of skipped(former)) {
    const index = waiting.findIndex(({ file }) => file === block.file);
    const [actual] = index < 0 ? [] : waiting.splice(index, 1);
    if (!actual) continue;
    const isSame = textOf(actual) === textOf(block);
    edits.set(
      block,
      isSame ? [] : rewriteFence(former.plan.source, block.fence, 1, textOf(actual)),
    );
  }
  return edits;
}

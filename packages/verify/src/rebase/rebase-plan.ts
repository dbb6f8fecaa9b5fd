import { hasErrors, type Problem, quote, type ReadEntry } from "@plandiff/core";
import { createDocument, type Plan, report, sortedProblems } from "@plandiff/plan";
import { guardReader, textFileOf } from "../code/tree.ts";
import { type Comparison, comparePlan } from "../compare-plan.ts";
import {
  type FileHistory,
  type FileVersion,
  fileHistories,
  isSameFile,
  isSameVersion,
} from "../rewrite/file-history.ts";
import { type BlockChange, type Rewriting, rewritePlan } from "../rewrite/rewrite-plan.ts";
import { snippetVersions } from "../rewrite/snippet-versions.ts";
import { mergeVersions } from "./merge-versions.ts";
import { reportChangedBinaries, reportMergeConflict } from "./report-conflicts.ts";

/** The code that a plan was written for, and the code that it is to fit. */
export interface RebaseSides {
  from: ReadEntry;
  onto: ReadEntry;
  /** The new path of each file that was renamed in between. It is only called if a file is gone. */
  renames?: () => Promise<ReadonlyMap<string, string>>;
}

/** A plan after a rebase, or why there is none. */
export type Rebased =
  | {
      type: "rebased";
      plan: Plan;
      changes: BlockChange[];
      /** The new plan beside `onto`. A diff that the code has already made is `applied` there. */
      comparison: Comparison;
    }
  | { type: "conflict"; problems: Problem[] };

/** Carries a plan from one version of the code onto another by a three-way merge of each file. */
export async function rebasePlan(plan: Plan, sides: RebaseSides): Promise<Rebased> {
  if (hasErrors(plan.problems)) return { type: "conflict", problems: plan.problems };
  const [from, onto] = [guardReader(sides.from), guardReader(sides.onto)];
  const former = await comparePlan(plan, from);
  if (hasDiffInConflict(former)) return { type: "conflict", problems: former.problems };

  let renames: ReadonlyMap<string, string> | undefined;
  const locate = async ({ path, file }: FileVersion): Promise<FileVersion> => {
    if (file && (await onto(path)).type === "missing") renames ??= await sides.renames?.();
    const now = (file && renames?.get(path)) ?? path;
    return { path: now, file: textFileOf(await onto(now)) };
  };

  const document = createDocument(plan.source);
  await reportChangedBinaries(document, former, from, onto);
  const histories = fileHistories(former);
  const diffs: Rewriting["diffs"] = new Map();
  const ends: FileVersion[] = [];
  const starts = new Set(histories.map(({ start }) => start.path));
  for (const history of histories) {
    const code = await locate(history.start);
    const { merged, conflicts } = await mergeVersions(history.start, code, history.end);
    const isInTheWay = async ({ path, file }: FileVersion): Promise<boolean> =>
      !file && (await onto(path)).type !== "missing" && (await from(path)).type !== "folder";
    const isTaken =
      merged.path !== code.path &&
      !starts.has(merged.path) &&
      (await onto(merged.path)).type !== "missing";
    if (await isInTheWay(code)) conflicts.splice(0, Infinity, { reason: "is no text file now" });
    else if (isTaken) conflicts.push({ reason: `cannot move, since ${quote(merged.path)} exists` });
    for (const conflict of conflicts) reportMergeConflict(document, history, conflict);
    if (document.problems.length > 0) continue;
    ends.push(merged);
    await shareOut(history, code, merged, diffs);
  }
  if (document.problems.length > 0) return { type: "conflict", problems: sortedProblems(document) };

  const snippets = await snippetVersions(former, diffs, locate);
  const rewritten = await rewritePlan(await comparePlan(plan, onto), { diffs, snippets });
  const comparison = await comparePlan(rewritten.plan, onto);
  const problems = await checkResult(plan, comparison, ends, onto);
  return problems.length > 0
    ? { type: "conflict", problems }
    : { type: "rebased", ...rewritten, comparison };
}

function hasDiffInConflict({ results }: Comparison): boolean {
  return results.some(({ block, state }) => block.type === "diff" && state === "conflict");
}

/**
 * Gives each diff of a file its share of the merged change, by merging the file as that diff leaves
 * it. A diff that the code has already made is shown as applied, for as long as it can be undone.
 */
async function shareOut(
  { start, applied, remaining }: FileHistory,
  code: FileVersion,
  end: FileVersion,
  diffs: Rewriting["diffs"],
): Promise<void> {
  const made = [...applied];
  let old = code;
  for (const effect of remaining) {
    const isLast = effect === remaining.at(-1);
    const next = isLast ? end : (await mergeVersions(start, code, effect.new)).merged;
    if (isSameVersion(old, next) && !isSameVersion(effect.old, effect.new)) made.push(effect);
    else diffs.set(effect, { old, new: next });
    old = next;
  }
  let next = code;
  for (const effect of made.reverse()) {
    const { merged } = await mergeVersions(effect.new, next, effect.old);
    diffs.set(effect, { old: merged, new: next });
    next = merged;
  }
}

/** Reads the new plan as any other command will, and makes sure that it gives the merged files. */
async function checkResult(
  plan: Plan,
  comparison: Comparison,
  ends: readonly FileVersion[],
  onto: ReadEntry,
): Promise<Problem[]> {
  const { before, after, problems } = comparison;
  const document = createDocument(plan.source);
  const isSound = !hasErrors(comparison.plan.problems) && !hasDiffInConflict(comparison);
  let wrong: string | undefined;
  for (const { path, file } of ends) {
    const result = after.get(path) ?? (before.has(path) ? undefined : textFileOf(await onto(path)));
    if (!isSameFile(result, file)) wrong ??= path;
  }
  if (isSound && wrong === undefined) return [];
  const cause = problems.find(({ severity }) => severity === "error")?.message;
  report(
    document,
    { start: 0, end: 0 },
    {
      rule: "conflict",
      message: `Found a merge that this plan's diffs cannot express${wrong ? ` for ${quote(wrong)}` : ""}, expected them to give the merged files`,
      hint: cause && `The rebased plan would have this error: ${cause}.`,
    },
  );
  return document.problems;
}

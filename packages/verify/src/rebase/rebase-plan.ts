import { hasErrors, type Problem, quote, type ReadEntry } from "@plandiff/core";
import { createDocument, type Plan, sortedProblems } from "@plandiff/plan";
import { guardReader, textFileOf } from "../code/tree.ts";
import { type Comparison, comparePlan } from "../compare-plan.ts";
import { checkResult, diffsInConflict } from "../rewrite/check-result.ts";
import {
  type FileHistory,
  type FileVersion,
  fileHistories,
  isSameVersion,
} from "../rewrite/file-history.ts";
import { type BlockChange, type Rewriting, rewritePlan } from "../rewrite/rewrite-plan.ts";
import { snippetVersions } from "../rewrite/snippet-versions.ts";
import { type FileConflict, mergeVersions } from "./merge-versions.ts";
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
  if (diffsInConflict(former).length > 0) return { type: "conflict", problems: former.problems };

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
    // A new file may take the path of one that the plan has moved away.
    const { start } = history;
    const code = !start.file && former.before.has(start.path) ? start : await locate(start);
    const { merged, conflicts } = await mergeVersions(start, code, history.end);
    const obstacle = await findObstacle({ from, onto }, code, merged, starts);
    for (const conflict of obstacle ? [obstacle] : conflicts) {
      reportMergeConflict(document, history, conflict);
    }
    if (document.problems.length > 0) continue;
    ends.push(merged);
    await shareOut(history, code, merged, diffs);
  }
  if (document.problems.length > 0) return { type: "conflict", problems: sortedProblems(document) };

  const snippets = await snippetVersions(former, diffs, locate);
  const rewritten = await rewritePlan(await comparePlan(plan, onto), { diffs, snippets });
  const comparison = await comparePlan(rewritten.plan, onto);
  const problems = await checkResult(comparison, ends, onto);
  return problems.length > 0
    ? { type: "conflict", problems }
    : { type: "rebased", ...rewritten, comparison };
}

/** What keeps a merged file from its place, other than its lines. `planned` are the plan's own paths. */
async function findObstacle(
  { from, onto }: RebaseSides,
  code: FileVersion,
  merged: FileVersion,
  planned: ReadonlySet<string>,
): Promise<FileConflict | undefined> {
  const [before, now] = [await from(code.path), await onto(code.path)];
  // A folder that was there before is one that the plan itself empties.
  const wasFolder = before.type === "folder" && now.type === "folder";
  if (now.type !== "missing" && !textFileOf(now) && !wasFolder)
    return { reason: "is no text file now" };
  if (merged.path === code.path || planned.has(merged.path)) return undefined;
  const reason = `cannot move, since ${quote(merged.path)} exists now`;
  return (await onto(merged.path)).type === "missing" ? undefined : { reason };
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

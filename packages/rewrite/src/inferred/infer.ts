import type { Problem, Tree } from "@plandiff/core";
import { allBlocks, createDocument, frontMatterOf, labelledParts, type Plan } from "@plandiff/plan";
import type { Outcome } from "@plandiff/verify";
import { createResolver, type ListFiles } from "./named-paths.ts";
import { reportLabelledFiles } from "./unlisted-files.ts";
import { reportUnreadDiffs } from "./unread-diffs.ts";

/** The warnings of what a plan's prose says and its diffs and lists do not, with their repairs. */
export async function inferFromProse(
  outcome: Outcome,
  tree: Tree,
  listFiles: ListFiles,
): Promise<Problem[]> {
  const { plan } = outcome;
  if (!isOpenPlan(plan)) return [];
  const parts = labelledParts(plan);
  const reading = { outcome, parts, tree, listFiles, resolve: createResolver(plan, parts, tree) };
  const document = createDocument(plan.source);
  await reportUnreadDiffs(document, reading);
  // Until every diff can be read, it is not known which files need a list.
  const hasUnreadFence = plan.problems.some(({ rule }) => /fence|multi-file/.test(rule));
  if (!hasUnreadFence) await reportLabelledFiles(document, reading);
  return document.problems;
}

/** An MDX page with no diff and no list is a page of docs, and a finished plan tells of older code. */
function isOpenPlan(plan: Plan): boolean {
  const hasChange = plan.lists.length > 0 || allBlocks(plan).some(({ type }) => type === "diff");
  const isOver = /^(?:completed|abandoned)$/i.test(frontMatterOf(plan).status ?? "");
  return (plan.format === "markdown" || hasChange) && !isOver;
}

/** The repairs to make now. The list comes last, since it is for what the diffs leave over. */
export function repairsInTurn(inferred: readonly Problem[]): Problem[] {
  const diffs = inferred.filter(({ rule }) => rule === "inferred-diff");
  return diffs.length > 0 ? diffs : inferred.filter(({ edits }) => edits);
}

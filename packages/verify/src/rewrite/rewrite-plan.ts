import type { Edit } from "@plandiff/core";
import { applyEdits, type Block, type Plan, rereadPlan, type SnippetBlock } from "@plandiff/plan";
import type { Comparison } from "../compare-plan.ts";
import { renumberHunks } from "../report/renumber.ts";
import { removeBlock } from "./block-edits.ts";
import {
  type DiffEffect,
  effectsOf,
  fileHistories,
  isCertain,
  isSameVersion,
  type Transition,
} from "./file-history.ts";
import { type BlockRewrite, rewriteDiff } from "./rewrite-diff.ts";
import { rewriteSnippet } from "./rewrite-snippet.ts";

/** What became of a block. One that `moved` has only new line numbers. */
export interface BlockChange {
  /** The block as it was. */
  block: Block;
  kind: "moved" | "rewritten" | "removed";
  /** The annotations whose lines are gone. Their text is now prose. */
  lost: Block["annotations"];
}

/** What a plan's blocks are to show. */
export interface Rewriting {
  /** For a diff as it was, what it is to do. One that is to do nothing is removed. */
  diffs: Map<DiffEffect, Transition>;
  /** For a snippet, each version of its file as it was and as it is now. */
  snippets: Map<SnippetBlock, Transition[]>;
  /** More edits to make at the same time. */
  edits?: Edit[];
}

/**
 * Rewrites a plan's blocks and nothing else. `current` is the plan beside the code that it is to
 * fit. A diff that already does the right thing there keeps its lines, and at most gets new numbers.
 */
export async function rewritePlan(
  current: Comparison,
  { diffs, snippets, edits = [] }: Rewriting,
): Promise<{ plan: Plan; changes: BlockChange[] }> {
  const { plan } = current;
  const { source } = plan;
  const standing = new Map(effectsOf(fileHistories(current)).map((each) => [each.block, each]));
  const all = [...edits];
  const changes: BlockChange[] = [];
  const record = (block: Block, kind: BlockChange["kind"], rewrite: BlockRewrite): void => {
    const real = rewrite.edits.filter(({ start, end, text }) => source.slice(start, end) !== text);
    all.push(...real);
    if (real.length > 0) changes.push({ block, kind, lost: rewrite.lost });
  };

  for (const [former, next] of diffs) {
    const { block } = former;
    const numbers = renumbering(current, standing.get(block), next);
    if (numbers) record(block, "moved", { edits: numbers, lost: [] });
    else if (isSameVersion(next.old, next.new)) {
      record(block, "removed", { edits: [removeBlock(source, block)], lost: block.annotations });
    } else record(block, "rewritten", rewriteDiff(source, former, next));
  }
  for (const [block, versions] of snippets) {
    const rewrite = rewriteSnippet(source, block, versions);
    const hasNewText = rewrite?.edits.some(({ text }) => !/^(?: startLine=")?[\d-]+"?$/.test(text));
    if (rewrite) record(block, hasNewText ? "rewritten" : "moved", rewrite);
  }

  changes.sort((a, b) => a.block.line - b.block.line);
  if (all.length === 0) return { plan, changes };
  return { plan: await rereadPlan(plan, applyEdits(source, all, []).text), changes };
}

/** The edits to its numbers, if they are all that a diff needs to make a transition. */
function renumbering(
  { plan, before }: Comparison,
  effect: DiffEffect | undefined,
  next: Transition,
): Edit[] | undefined {
  if (!effect?.step.match || !isCertain(effect)) return undefined;
  if (!isSameVersion(effect.old, next.old) || !isSameVersion(effect.new, next.new))
    return undefined;
  // A diff without a header makes no claim about its place.
  if (effect.block.diff.hunks.every(({ header }) => !header)) return [];
  return renumberHunks(plan.source, effect.step, effect.step.match, before)?.flat();
}

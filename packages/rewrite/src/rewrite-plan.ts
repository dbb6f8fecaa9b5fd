import type { Edit } from "@plandiff/core";
import { applyEdits, type Block, type Plan, rereadPlan, type SnippetBlock } from "@plandiff/plan";
import {
  type FileVersion,
  isCertain,
  isSameVersion,
  type Outcome,
  type Step,
  type Transition,
  transitionsOf,
  type Weave,
} from "@plandiff/verify";
import { removeBlock } from "./block/block-edits.ts";
import type { BlockEdit } from "./block/edit-block.ts";
import { renumber } from "./block/renumber.ts";
import { type DiffRewrite, rewriteDiff } from "./block/rewrite-diff.ts";
import { rewriteSnippet } from "./block/rewrite-snippet.ts";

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
  /** A diff that is to do nothing is removed. */
  diffs: DiffRewrite[];
  /** For a snippet, each version of its file as it was and as it is now. */
  snippets?: Map<SnippetBlock, Transition[]>;
  /** More edits to make at the same time. */
  edits?: Edit[];
}

/**
 * Rewrites a plan's blocks and nothing else. `current` is the plan applied to the code that it is to
 * fit. A diff that already does the right thing there keeps its lines, and at most gets new numbers.
 */
export async function rewritePlan(
  current: Outcome,
  { diffs, snippets = new Map(), edits = [] }: Rewriting,
): Promise<{ plan: Plan; changes: BlockChange[] }> {
  const { plan } = current;
  const { source } = plan;
  const all = [...edits];
  const changes: BlockChange[] = [];
  const record = (block: Block, edit: BlockEdit | undefined): void => {
    if (!edit?.parts.some((part) => part.length > 0)) return;
    for (const part of edit.parts) all.push(...part);
    changes.push({ block, kind: edit.isRewritten ? "rewritten" : "moved", lost: edit.lost });
  };

  const waiting = new Map(diffs.map((diff) => [diff.step.change.block, diff]));
  for (const weave of current.weaves()) {
    for (const [step, does] of transitionsOf(weave)) {
      const { block } = step.change;
      const { next } = waiting.get(block) ?? {};
      if (
        !next ||
        !isCertain(step) ||
        !isSameVersion(does.old, next.old) ||
        !isSameVersion(does.new, next.new)
      )
        continue;
      // A diff without a header makes no claim about its place.
      const hasHeader = block.diff.hunks.some(({ header }) => header);
      const edit = hasHeader ? renumber(current, step) : undefined;
      if (edit || !hasHeader) waiting.delete(block);
      record(block, edit);
    }
  }
  for (const [block, diff] of waiting) {
    if (isSameVersion(diff.next.old, diff.next.new)) {
      all.push(removeBlock(source, block));
      changes.push({ block, kind: "removed", lost: block.annotations });
    } else record(block, rewriteDiff(source, diff));
  }
  for (const [block, versions] of snippets) record(block, rewriteSnippet(source, block, versions));

  changes.sort((a, b) => a.block.line - b.block.line);
  if (all.length === 0) return { plan, changes };
  return { plan: await rereadPlan(plan, applyEdits(source, all, []).text), changes };
}

/** Pairs what each diff of a file did with what it is to do. */
export function rewritesOf(former: Weave, wanted: Iterable<[Step, Transition]>): DiffRewrite[] {
  const did = new Map(transitionsOf(former));
  return [...wanted].map(([step, next]) => ({ step, former: did.get(step) as Transition, next }));
}

/**
 * Pairs each version of a file that a snippet may quote with the one that replaces it: the file as
 * the code has it, which `locate` finds again, and the file before and after each diff.
 */
export async function snippetVersions(
  { results, before }: Outcome,
  diffs: readonly DiffRewrite[],
  locate: (version: FileVersion) => Promise<FileVersion>,
): Promise<Map<SnippetBlock, Transition[]>> {
  const snippets = new Map<SnippetBlock, Transition[]>();
  if (!results.some(({ block }) => block.type === "snippet")) return snippets;
  const aroundDiffs = diffs.flatMap(({ former, next }) => [
    { old: former.old, new: next.old },
    { old: former.new, new: next.new },
  ]);
  for (const { block, paths } of results) {
    if (block.type !== "snippet" || paths.new === undefined) continue;
    const old = { path: paths.new, file: before.get(paths.new) };
    const own = aroundDiffs.filter((pair) => pair.old.path === old.path);
    snippets.set(block, [{ old, new: await locate(old) }, ...own]);
  }
  return snippets;
}

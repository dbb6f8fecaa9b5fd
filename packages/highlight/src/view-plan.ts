import type { DiffView, SnippetView } from "@plandiff/core";
import { type Block, identifyBlocks, type Plan, planRevision } from "@plandiff/plan";
import { viewDiff, viewSnippet } from "./views.ts";

/** A block of a plan, and all that is needed to draw it. */
export interface BlockView {
  block: Block;
  view: DiffView | SnippetView;
}

/** Highlights a plan's blocks. With a fixed `revision`, a view changes only when its block does. */
export function viewPlan(plan: Plan, revision = planRevision(plan)): BlockView[] {
  return identifyBlocks(plan, revision).map(({ block, id }) => {
    const annotations = block.annotations.map(({ side, start, end }) => ({ side, start, end }));
    const view =
      block.type === "diff"
        ? viewDiff(block.diff, { ...block, id, revision, annotations })
        : viewSnippet(block.lines, { ...block, id, annotations });
    return { block, view };
  });
}

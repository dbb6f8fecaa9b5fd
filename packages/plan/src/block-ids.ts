import { contentHash } from "./content-hash.ts";
import type { Block, Plan } from "./model.ts";

/** A hash of a plan's text that ignores its line endings. */
export function planRevision({ source }: Plan): string {
  return contentHash(source);
}

/**
 * Gives each block an id that is the same in every build. Its first part survives edits to the rest
 * of the plan. The second comes from `revision`, and tells apart the plans on one page.
 */
export function identifyBlocks(plan: Plan, revision: string): { block: Block; id: string }[] {
  const uses = new Map<string, number>();
  return plan.blocks.map((block) => {
    const key = contentHash(`${block.file}\n${block.fence.text}`).slice(0, 7);
    const use = (uses.get(key) ?? 0) + 1;
    uses.set(key, use);
    return { block, id: `d${key}${use > 1 ? `x${use}` : ""}-${revision.slice(0, 4)}` };
  });
}

import { contentHash } from "../content-hash.ts";
import type { Block, Plan } from "../model.ts";
import type { FoundBlock } from "./blocks.ts";

/** Makes a plan of the blocks found in `source`, and gives each its id. */
export function assemblePlan(source: string, found: readonly FoundBlock[]): Plan {
  const plan: Plan = { revision: contentHash(source), blocks: [], unnumbered: [] };
  const uses = new Map<string, number>();

  for (const { block, isValid } of found) {
    // The first part survives edits to the rest of the plan; the second tells plans on one page apart.
    const key = contentHash(`${block.file}\n${block.fence.text}`).slice(0, 7);
    const use = (uses.get(key) ?? 0) + 1;
    uses.set(key, use);
    const id = `d${key}${use > 1 ? `x${use}` : ""}-${plan.revision.slice(0, 4)}`;
    const whole: Block = Object.assign(block, { id, line: block.node.position?.start.line ?? 1 });
    if (isValid) plan.blocks.push(whole);
    else if (whole.type === "diff") plan.unnumbered.push(whole);
  }
  return plan;
}

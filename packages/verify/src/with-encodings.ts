import type { Block, Plan } from "@plandiff/plan";
import type { Outcome } from "./apply-plan.ts";

/** The plan, with each diff of a file that is not UTF-8 marked as such. With none, it is the same plan. */
export function withEncodings({ plan, results, before }: Outcome): Plan {
  const isLatin1 = (path = ""): boolean => before.get(path)?.encoding === "latin1";
  const marked = new Map<Block, Block>();
  for (const { block, paths } of results) {
    if (block.type !== "diff" || !(isLatin1(paths.old) || isLatin1(paths.new))) continue;
    marked.set(block, { ...block, diff: { ...block.diff, encoding: "latin1" } });
  }
  if (marked.size === 0) return plan;
  return { ...plan, blocks: plan.blocks.map((block) => marked.get(block) ?? block) };
}

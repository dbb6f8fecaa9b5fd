import type { Finding, Problem } from "@plandiff/core";
import {
  allBlocks,
  type Block,
  createDocument,
  type Document,
  lastAtMost,
  type Plan,
} from "@plandiff/plan";

/** An outcome's problems, to which repairs are attached one by one. */
export interface Offers {
  source: string;
  problems: Problem[];
  /** The repairs of what is no problem. */
  silent: Document;
  /** The blocks that have a repair. A second one would rest on lines that are about to change. */
  taken: Set<Block>;
  /** The indexes of a block's problems. */
  indexesOf(block: Block): number[];
  /** Adds to the first problem of a block that passes a test. Tells whether there is one. */
  attach(block: Block, test: (problem: Problem) => boolean, addition: Partial<Finding>): boolean;
}

/** Starts with the repairs that need no code, which the problems have already. */
export function createOffers(plan: Plan, given: readonly Problem[]): Offers {
  const blocks = allBlocks(plan);
  const problems = [...given];
  const starts = blocks.map(({ node }) => node.position?.start.offset ?? 0);
  const own = new Map(blocks.map((block) => [block, [] as number[]]));
  const taken = new Set<Block>();
  for (const [index, { place, edits }] of problems.entries()) {
    const block = blocks[lastAtMost(starts, place.start.offset)];
    if (!block || place.start.line > block.endLine) continue;
    own.get(block)?.push(index);
    if (edits?.length) taken.add(block);
  }
  const indexesOf = (block: Block): number[] => own.get(block) ?? [];
  return {
    ...{ source: plan.source, problems, silent: createDocument(plan.source), taken, indexesOf },
    attach(block, test, addition) {
      const index = indexesOf(block).find((each) => test(problems[each] as Problem));
      if (index !== undefined) problems[index] = { ...(problems[index] as Problem), ...addition };
      return index !== undefined;
    },
  };
}

import type { Block, Plan } from "./model.ts";

/** A plan as `build --format json` prints it. */
export function planModel(plan: Plan): { schemaVersion: 1; revision: string; blocks: object[] } {
  return { schemaVersion: 1, revision: plan.revision, blocks: plan.blocks.map(blockModel) };
}

function blockModel(block: Block): object {
  const { type, id, line, file, showLineNumbers } = block;
  const common = { type, id, line, file, showLineNumbers };
  const annotations = block.annotations.map(({ side, start, end }) => ({ side, start, end }));
  if (block.type === "diff") {
    return { ...common, showLineCounts: block.showLineCounts, ...block.diff, annotations };
  }
  const { language, startLine, lines } = block;
  return { ...common, language, startLine, lines, annotations };
}

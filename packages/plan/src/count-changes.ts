import { listEntries } from "./list-entries.ts";
import type { Plan } from "./model.ts";

/** How much a plan changes. */
export interface ChangeCounts {
  files: number;
  added: number;
  removed: number;
  /** The different paths and patterns in its lists. */
  listed: number;
}

/** Counts the files that a plan's diffs change, and the lines that they add and remove. */
export function countChanges(plan: Plan): ChangeCounts {
  const blocks = plan.blocks
    .filter((block) => block.type === "diff")
    .filter(({ file }) => file !== "");
  return {
    files: new Set(blocks.map((block) => block.file)).size,
    added: blocks.reduce((sum, block) => sum + block.diff.added, 0),
    removed: blocks.reduce((sum, block) => sum + block.diff.removed, 0),
    listed: new Set(listEntries(plan).map(({ path }) => path)).size,
  };
}

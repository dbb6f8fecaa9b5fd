import type { Block, Plan } from "./model.ts";

/** Every block of a plan that could be read at all, with or without errors, in order. */
export function allBlocks({ blocks, flawed, malformed }: Plan): Block[] {
  return [...blocks, ...flawed, ...malformed].sort((a, b) => a.line - b.line);
}

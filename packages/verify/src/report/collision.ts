import { quote } from "@plandiff/core";
import type { DiffBlock, Document } from "@plandiff/plan";
import type { Files } from "../files/text-file.ts";
import type { Step } from "../match/trace.ts";
import { reportOnBlock } from "./report-at.ts";

/**
 * Reports each pending diff that creates a file where the plan also leaves a folder, or inside what
 * it leaves as a file. Returns the blocks of those diffs.
 */
export function reportCollisions(
  document: Document,
  steps: readonly Step[],
  before: Files,
  after: Files,
): DiffBlock[] {
  const collisions = new Map<string, { file: string; inside: string }>();
  for (const inside of after.keys()) {
    for (const { index } of inside.matchAll(/\//g)) {
      const file = inside.slice(0, index);
      if (after.has(file)) collisions.set(before.has(inside) ? file : inside, { file, inside });
    }
  }
  return steps.flatMap(({ change: { block, paths }, match }) => {
    const collision = match?.side === "old" && collisions.get(paths.new ?? "");
    if (!collision) return [];
    reportOnBlock(document, block, {
      rule: "conflict",
      message: `Found a plan that leaves both ${quote(collision.file)} and ${quote(collision.inside)}, expected ${quote(collision.file)} to be either a file or a folder`,
    });
    return block;
  });
}

import { formatLines } from "@plandiff/plan";
import type { BlockChange } from "@plandiff/rewrite";

/** A line for each block that a command changed, and for each annotation that lost its lines. */
export function describeChanges(changes: readonly BlockChange[], whyRemoved: string): string[] {
  const outcomes = {
    moved: "has new line numbers",
    rewritten: "was rewritten",
    removed: `was removed, since ${whyRemoved}`,
  };
  return changes.flatMap(({ block, kind, lost }) => [
    `  ${block.file}: the ${block.type} at line ${block.line} ${outcomes[kind]}`,
    ...lost.map(({ side, start, end }) => {
      const lines = `${side === "old" ? "old " : ""}line${end > start ? "s" : ""}`;
      return `    The annotation on ${lines} ${formatLines(start, end)} lost its lines. Its text is kept as prose.`;
    }),
  ]);
}

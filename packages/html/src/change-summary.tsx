import { plural } from "@plandiff/core";
import type { Plan } from "@plandiff/plan";
import type { ReactNode } from "react";

/** How many files a plan changes, and by how many lines. Nothing for a plan without diffs. */
export function ChangeSummary({ plan }: { plan: Plan }): ReactNode {
  const blocks = plan.blocks
    .filter((block) => block.type === "diff")
    .filter(({ file }) => file !== "");
  if (blocks.length === 0) return null;
  const files = new Set(blocks.map((block) => block.file)).size;
  const added = blocks.reduce((sum, block) => sum + block.diff.added, 0);
  const removed = blocks.reduce((sum, block) => sum + block.diff.removed, 0);
  return (
    <p className="plan-summary">
      <span>{plural(files, "file")} changed</span>{" "}
      <span className="plan-added" aria-hidden>
        +{added}
      </span>{" "}
      <span className="plan-removed" aria-hidden>
        -{removed}
      </span>
      <span className="plan-spoken">{`: ${plural(added, "line")} added, ${removed} removed`}</span>
    </p>
  );
}

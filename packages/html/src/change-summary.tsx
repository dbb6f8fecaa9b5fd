import { plural } from "@plandiff/core";
import type { ChangeCounts } from "@plandiff/plan";
import type { ReactNode } from "react";

/** How many files a plan changes, and by how many lines. Nothing for a plan without diffs. */
export function ChangeSummary({ files, added, removed }: ChangeCounts): ReactNode {
  if (files === 0) return null;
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

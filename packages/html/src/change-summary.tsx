import { plural } from "@plandiff/core";
import type { ChangeCounts } from "@plandiff/plan";
import type { ReactNode } from "react";

/** How many files a plan's diffs change, by how many lines, and how many paths it lists. */
export function ChangeSummary({ files, added, removed, listed }: ChangeCounts): ReactNode {
  if (files === 0 && listed === 0) return null;
  return (
    <p className="plan-summary">
      {files > 0 && (
        <>
          <span>{plural(files, "file")} changed</span>{" "}
          <span className="plan-added" aria-hidden>
            +{added}
          </span>{" "}
          <span className="plan-removed" aria-hidden>
            -{removed}
          </span>
          <span className="plan-spoken">{`: ${plural(added, "line")} added, ${removed} removed`}</span>
        </>
      )}
      {listed > 0 && <span>{`${files > 0 ? " and " : ""}${plural(listed, "path")} listed`}</span>}
    </p>
  );
}

import { join } from "node:path";
import { hasErrors, type Problem } from "@plandiff/core";
import type { Plan } from "@plandiff/plan";
import { diffsIn, type Outcome } from "@plandiff/verify";
import type { JudgedPlan } from "./change/judge-plan.ts";
import type { Decision, PlanAction } from "./decide.ts";
import type { Gathered } from "./gather-facts.ts";
import { formatAmendment } from "./origin/amendment.ts";
import { diffsOf } from "./origin/same-diffs.ts";
import type { PlanAt, PlanVersions } from "./plans/plan-files.ts";
import { amendedPlan, notApproved, type VerdictReport } from "./plans/reviews.ts";
import type { PlanCase } from "./read-case.ts";

/** One plan, as the gate sees it. */
export interface GatedPlan {
  /** An absolute path. The change may have deleted the file. */
  file: string;
  /** Absent if the change leaves the plan alone. */
  action?: PlanAction;
  /** Whether the change meets what the plan demands. */
  ok: boolean;
  /** The text to show: that to which the code is held, or else the current one. */
  plan: Plan;
  /** The problems, with each text that they point into. */
  findings: { source: string; problems: Problem[] }[];
  /** For an amended plan, what differs from the approved text, and its error. */
  amendment?: { diff: string; problem?: Problem };
  /** For a plan that the change carries out. */
  landed?: LandedReport;
  /** Each reviewer's standing verdict. */
  verdicts: VerdictReport[];
}

/** How much of a plan is in the code. */
export interface LandedReport {
  /** How many of its diffs have landed, in this change or before, and how many it has. */
  diffs: number;
  of: number;
  /** How many lines those of this change add and remove. */
  lines: number;
}

/** A plan that the change cannot concern. */
export function untouchedPlan({ base, current }: PlanVersions, root: string): GatedPlan {
  const { path, plan } = (current ?? base) as PlanAt;
  return {
    file: join(root, path),
    ok: true,
    plan,
    findings: [{ source: plan.source, problems: [] }],
    verdicts: [],
  };
}

/** Turns a decision into problems. `hasUnplanned` says that the change has code which no plan allows. */
export function describePlan(
  { file, edit, open }: PlanCase,
  {
    decision,
    judged,
    ifNotPending,
    ifStale,
  }: Gathered & { decision: Decision; judged?: JudgedPlan },
  root: string,
  hasUnplanned: boolean,
): GatedPlan {
  const { action, demand, faults } = decision;
  const gated = { ...untouchedPlan(file, root), action, verdicts: open?.reviewed.verdicts ?? [] };
  const { plan } = gated;
  const isChecked = file.current && edit !== "none";
  const problems = [
    ...(open && faults.includes("not-approved") ? [notApproved(open.reviewed)] : []),
    ...(demand === "pending"
      ? ifNotPending
      : isChecked && judged?.plan.source !== plan.source
        ? plan.problems
        : []),
    ...(faults.includes("stale-plan") ? ifStale : []),
  ];
  gated.findings = [{ source: plan.source, problems }];
  if (judged) {
    gated.plan = judged.plan;
    gated.findings.push({ source: judged.plan.source, problems: problemsOfHeld(judged, plan) });
    gated.landed = {
      diffs: diffsIn(judged, "applied").length,
      of: diffsOf(judged.plan).length,
      lines: judged.made.reduce((sum, { diff }) => sum + diff.added + diff.removed, 0),
    };
  }
  if (judged && open?.amendment) {
    const hint =
      "Have the new text approved in `plandiff review`, revise the plan in a change of its own, or have this difference reviewed and pass `--allow-amended`.";
    gated.amendment = {
      diff: formatAmendment(open.amendment),
      problem: faults.includes("amended-plan") ? amendedPlan(hint) : undefined,
    };
  }
  const isBlamed = gated.amendment?.problem || (judged && (hasUnplanned || open?.brokenReview));
  return { ...gated, ok: !isBlamed && !hasErrors(gated.findings.flatMap((each) => each.problems)) };
}

/** What the code's comparison with a text has to say. That text may be an earlier one than is `shown`. */
function problemsOfHeld({ plan, problems }: Outcome, shown: Plan): Problem[] {
  // Lines move between approval and implementation, and there is nothing to correct.
  const relevant = problems.filter(({ rule }) => rule !== "moved-lines");
  if (plan.source === shown.source) return relevant;
  return relevant
    .filter((problem) => problem.severity === "error" || !plan.problems.includes(problem))
    .map(({ edits: _, ...problem }) => ({
      ...problem,
      message: `${problem.message} (in the approved text)`,
    }));
}

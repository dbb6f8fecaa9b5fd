import {
  type GatedPlan,
  type GateOptions,
  type LandedReport,
  type PlanAction,
  runGate,
  type UnreviewedChange,
  type VerdictReport,
} from "@plandiff/gate";
import type { VerifyProblem } from "./api.ts";

/** What a change does with one plan. */
export interface PlanOutcome {
  /** An absolute path. The change may have deleted the file. */
  file: string;
  action: PlanAction;
  /** Whether the change meets what the plan demands. */
  ok: boolean;
  /** For an amended plan, what differs from the approved text, as a diff. */
  diff?: string;
  /** For a plan that the change carries out, how much of it is in the code. */
  landed?: LandedReport;
  /** Each reviewer's latest verdict. */
  verdicts: VerdictReport[];
}

/** What the gate found. Each path is absolute. */
export interface GateResult {
  plans: PlanOutcome[];
  problems: (VerifyProblem & { file: string })[];
  /** The changes in listed or excluded files, which no plan showed. */
  unreviewed: UnreviewedChange[];
  /** The changed pages among the plans that have no diff, no list and no review file. */
  notChecked: string[];
}

/**
 * Judges the change from a commit to the working tree, as `plandiff gate` does. The change passes if
 * no problem is an error. It rejects if the code or the commit cannot be read.
 */
export async function gate(options: GateOptions): Promise<GateResult> {
  if (typeof options?.since !== "string") throw new TypeError("`since` must name a commit.");
  const { plans, changes, unreviewed, notChecked } = await runGate(options);
  const inPlans = plans.flatMap(({ file, findings, amendment }) => [
    ...findings.flatMap(({ problems }) => problems.map((problem) => ({ ...problem, file }))),
    ...(amendment?.problem ? [{ ...amendment.problem, file, diff: amendment.diff }] : []),
  ]);
  const problems = [
    ...inPlans,
    ...changes.map(({ problem, file, diff }) => ({ ...problem, file, diff })),
  ];
  return { plans: planOutcomes(plans), problems, unreviewed, notChecked };
}

/** The plans that a change involves, as plain data. */
export function planOutcomes(plans: readonly GatedPlan[]): PlanOutcome[] {
  return plans.flatMap(({ file, action, ok, amendment, landed, verdicts }) =>
    action
      ? {
          file,
          action,
          ok,
          ...(amendment && { diff: amendment.diff }),
          ...(landed && { landed }),
          verdicts,
        }
      : [],
  );
}

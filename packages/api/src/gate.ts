import { type GateOptions, type PlanAction, runGate } from "@plandiff/gate";
import type { VerifyProblem } from "./api.ts";

/** What a change does with one plan. */
export interface PlanOutcome {
  /** An absolute path. The change may have deleted the file. */
  file: string;
  action: PlanAction;
  /** Whether the change meets what the plan demands. */
  ok: boolean;
  /** For an amended plan, the diff between the files that its two texts would give. */
  diff?: string;
}

/**
 * Judges the change from a commit to the working tree, as `plandiff gate` does. The change passes if
 * no problem is an error. It rejects if the code or the commit cannot be read.
 */
export async function gate(
  options: GateOptions,
): Promise<{ plans: PlanOutcome[]; problems: (VerifyProblem & { file: string })[] }> {
  if (typeof options?.since !== "string") throw new TypeError("`since` must name a commit.");
  const { plans, unplanned } = await runGate(options);
  const inPlans = plans.flatMap(({ file, findings, amendment }) => [
    ...findings.flatMap(({ problems }) => problems.map((problem) => ({ ...problem, file }))),
    ...(amendment?.problem ? [{ ...amendment.problem, file, diff: amendment.diff }] : []),
  ]);
  return {
    plans: plans.flatMap(({ file, action, ok, amendment }) =>
      action ? { file, action, ok, ...(amendment && { diff: amendment.diff }) } : [],
    ),
    problems: [
      ...inPlans,
      ...unplanned.map(({ problem, file, diff }) => ({ ...problem, file, diff })),
    ],
  };
}

import { plural } from "@plandiff/core";
import { countFiles, type PlanReport, type Report } from "./report.ts";

const outcomes: Record<PlanReport["action"], [met: string, unmet: string]> = {
  proposed: ["it fits the code", "but it must be sound and pending"],
  revised: ["it fits the code", "but it must be sound and pending"],
  implemented: ["the code is exactly what it shows", "but not as it shows"],
  amended: ["the code is exactly what its new text shows", "it is not the plan that was approved"],
  abandoned: ["it holds nothing", "it holds nothing, but has errors"],
  edited: ["it is history, and holds nothing", "it is history, but has errors"],
};

/** What a change did with a plan, in words that follow its action. */
export function describeOutcome({ action, ok }: PlanReport): string {
  return outcomes[action][ok ? 0 : 1];
}

/** For the gate, a line for each plan that the change involves, or one that says there is none. */
export function gateLines({ gate, files }: Report): string[] {
  if (!gate) return [];
  const lines = gate.plans.map(
    (plan) => `${plan.action.padEnd(11)}  ${plan.file} (${describeOutcome(plan)})`,
  );
  if (lines.length > 0) return lines;
  const count = countFiles(files);
  return count === 0
    ? [`There is no plan in ${gate.searched} yet, so this change involves no plan.`]
    : [`This change involves no plan, of the ${plural(count, "plan")} in ${gate.searched}.`];
}

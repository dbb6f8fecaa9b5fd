import type { PlanOutcome } from "@plandiff/api";
import { plural } from "@plandiff/core";
import type { UnreviewedChange, VerdictReport } from "@plandiff/gate";
import { countFiles, type Report } from "./report.ts";

const outcomes: Record<PlanOutcome["action"], [met: string, unmet: string]> = {
  proposed: ["it is pending", "but it must be sound and pending"],
  revised: ["it is pending", "but it must be sound and pending"],
  implemented: ["the code is exactly what it shows", "but not as it was approved"],
  amended: ["the code is exactly what its new text shows", "it is not the plan that was approved"],
  abandoned: ["the code is not checked against it", "but it has errors"],
  edited: ["the code is not checked against it", "but it has errors"],
};

/** What a change did with a plan, in words that follow its action. */
export function describeOutcome(
  { action, ok, landed }: PlanOutcome,
  { unreviewed = [] }: Report,
): string {
  if (!ok || !landed) return outcomes[action][ok ? 0 : 1];
  if (landed.of === 0) return "it shows no diff, and the change keeps to its list";
  const lines = `${plural(landed.lines, "line")} landed as ${action === "amended" ? "its new text shows" : "approved"}`;
  if (landed.diffs < landed.of) return `${landed.diffs} of ${landed.of} diffs so far; ${lines}`;
  return unreviewed.length > 0 ? lines : `${outcomes[action][0]}; ${lines}`;
}

/** A reviewer's verdict, in words. */
export function describeVerdict({
  author,
  verdict,
  isCurrent,
  dismissedBy,
}: VerdictReport): string {
  if (verdict === "approved") return `${author} approved ${isCurrent ? "it" : "an earlier text"}`;
  return `${author} requested changes${dismissedBy === undefined ? "" : `, which ${dismissedBy} dismissed`}`;
}

/** The sentence that leads the changes which no plan showed. */
export function unreviewedHeading(changes: readonly UnreviewedChange[]): string {
  const lines = changes.reduce((sum, { added, removed }) => sum + added + removed, 0);
  return `Still to read, since no plan showed them: ${plural(lines, "line")} in ${plural(changes.length, "file")}.`;
}

/** One such change: its file, its size, and why it is allowed. */
export function describeUnreviewed({
  file,
  added,
  removed,
  reason,
  note,
  renamedFrom,
}: UnreviewedChange): string {
  const rename = renamedFrom === undefined ? "" : `renamed from ${renamedFrom}, `;
  return `${file} (${rename}+${added} -${removed}, ${reason}${note ? `: ${note}` : ""})`;
}

/** What is said about the change as a whole: that it involves no plan, and which pages were not checked. */
export function gateRemarks({ gate, files }: Report): string[] {
  if (!gate) return [];
  const count = countFiles(files);
  const remarks = gate.notChecked.map(
    (file) =>
      `${file} is not checked, since it has no diff that names a file and no list of files.`,
  );
  if (gate.plans.length > 0) return remarks;
  if (count > 0)
    return [
      ...remarks,
      `This change involves no plan, of the ${plural(count, "plan")} in ${gate.searched}.`,
    ];
  const none =
    remarks.length > 0
      ? "The code is not checked against any plan."
      : `There is no plan in ${gate.searched} yet, so this change involves no plan.`;
  return [...remarks, none];
}

/** What leads a report, in groups of lines: what nobody has approved, then each plan with its verdicts. */
export function gateLines(report: Report): string[][] {
  const { gate, unreviewed = [] } = report;
  const toRead = [
    unreviewedHeading(unreviewed),
    ...unreviewed.map((change) => `  ${describeUnreviewed(change)}`),
  ];
  return [
    ...(unreviewed.length > 0 ? [toRead] : []),
    ...(gate?.plans ?? []).map((plan) => [
      `${plan.action.padEnd(11)}  ${plan.file} (${describeOutcome(plan, report)})`,
      ...plan.verdicts.map((verdict) => `${" ".repeat(11)}  ${describeVerdict(verdict)}`),
    ]),
    ...gateRemarks(report).map((remark) => [remark]),
  ];
}

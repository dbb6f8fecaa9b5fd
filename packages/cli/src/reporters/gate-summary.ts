import { hasErrors, plural } from "@plandiff/core";
import type { GatedPlan } from "@plandiff/gate";
import { escapeMarkdown, fenceMarkdown, planToMarkdown } from "@plandiff/markdown";
import { rereadPlan } from "@plandiff/plan";
import { displayPath } from "../files/display-path.ts";
import { abridgeDiff } from "./abridge-diff.ts";
import {
  describeOutcome,
  describeUnreviewed,
  describeVerdict,
  gateRemarks,
  unreviewedHeading,
} from "./gate-lines.ts";
import { allProblems, type Report } from "./report.ts";

/** GitHub drops the whole summary of a step if it is larger than this. */
export const maxSummaryBytes = 1024 * 1024;

/** Room for the notices that say what was left out. */
const reservedBytes = 500;

/** The gate's result and the plans that the change involves, as Markdown of at most `maxBytes`. */
export async function gateSummary(
  report: Report,
  plans: readonly GatedPlan[],
  passed: boolean,
  maxBytes: number,
): Promise<string> {
  const parts: string[] = [];
  let room = maxBytes - reservedBytes;
  let omitted = 0;
  /** Adds a part whole, if it leaves `kept` bytes for what follows. */
  const add = (part: string, kept = 0): void => {
    const bytes = Buffer.byteLength(part) + 2;
    if (bytes > room - kept) {
      omitted++;
      return;
    }
    room -= bytes;
    parts.push(part);
  };

  const involved = plans.filter(({ action }) => action);
  const forPlans = involved.length > 0 ? room / 2 : 0;
  add(`## plandiff gate: ${passed ? "passed" : "failed"}`);
  // What nobody has approved comes first, but leaves room for the few lines about each plan.
  const outcomes = outcomeParts(report);
  const forOutcomes = Math.min(room / 4, Buffer.byteLength(outcomes.join("\n\n")) + 2);
  for (const part of [...problemParts(report), ...unreviewedParts(report)])
    add(part, forPlans + forOutcomes);
  for (const part of outcomes) add(part, forPlans);
  // The smallest come first, so that what they leave of their share goes to the larger ones.
  const bySize = involved.toSorted((a, b) => a.plan.source.length - b.plan.source.length);
  for (const [index, plan] of bySize.entries()) {
    add(await planPart(plan, room / (bySize.length - index)));
  }
  if (omitted > 0) {
    parts.push(
      `**To stay within GitHub's size limit, ${plural(omitted, "more part")} of this summary had to be left out.** The step's log has every problem.`,
    );
  }
  return maxBytes > reservedBytes ? `${parts.join("\n\n")}\n\n` : "";
}

function unreviewedParts({ unreviewed = [] }: Report): string[] {
  if (unreviewed.length === 0) return [];
  const list = unreviewed.map((change) => `- ${escapeMarkdown(describeUnreviewed(change))}`);
  // An excluded file is usually a generated one, which nobody reads.
  const diffs = unreviewed
    .filter(({ reason }) => reason === "listed")
    .map(({ diff }) => fenceDiff(diff));
  return [`**${unreviewedHeading(unreviewed)}**`, list.join("\n"), ...diffs];
}

function outcomeParts(report: Report): string[] {
  const plans = (report.gate?.plans ?? []).flatMap((plan) => [
    `${plan.ok ? "✅" : "❌"} **${plan.action}** ${escapeMarkdown(`${plan.file} (${describeOutcome(plan, report)})`)}`,
    ...(plan.verdicts.length > 0
      ? [plan.verdicts.map((each) => `- ${escapeMarkdown(describeVerdict(each))}`).join("\n")]
      : []),
    // Unless the amendment is allowed, its error has this diff.
    ...(plan.ok && plan.diff ? [fenceDiff(plan.diff)] : []),
  ]);
  return [...plans, ...gateRemarks(report).map(escapeMarkdown)];
}

function problemParts(report: Report): string[] {
  return allProblems(report).flatMap(({ file, problem, diff }) => {
    const { severity, rule, message, hint, place } = problem;
    const heading = `**${severity}** \`${rule}\` in ${escapeMarkdown(`${file}:${place.start.line}`)}`;
    // A message quotes the users' code, so it stays text.
    const text = fenceMarkdown([message, hint].filter(Boolean).join("\n"), "text");
    return [`${heading}\n\n${text}`, ...(diff ? [fenceDiff(diff)] : [])];
  });
}

function fenceDiff(diff: string): string {
  return fenceMarkdown(abridgeDiff(diff), "diff");
}

async function planPart({ file, action, plan }: GatedPlan, maxBytes: number): Promise<string> {
  const heading = `---\n\n_${action}:_ ${escapeMarkdown(displayPath(file))}\n\n`;
  const page = await rereadPlan(plan, plan.source, { standalone: true });
  if (hasErrors(page.problems)) {
    return `${heading}This plan cannot be shown. \`plandiff check --standalone\` says why.`;
  }
  const body = planToMarkdown(page, { maxBytes: maxBytes - Buffer.byteLength(heading) - 2 });
  return heading + (body.trimEnd() || "This plan is too large to show.");
}

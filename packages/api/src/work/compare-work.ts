import { hasErrors, type Snapshot } from "@plandiff/core";
import { compareChange, openVersions } from "@plandiff/gate";
import { intentOf, type ListEntry, listEntries, type Plan, statusOf } from "@plandiff/plan";
import { withRepo } from "@plandiff/repo";
import { type Updated, verifyAndFix } from "@plandiff/rewrite";
import { applyPlan } from "@plandiff/verify";
import { updateFromSnapshot } from "../edit-plan.ts";
import type { PlanFile } from "../open-code.ts";
import { traceFiles } from "../verify-approved.ts";
import { type ReviewedText, reviewedTextOf } from "./reviewed-text.ts";
import { sortIntoParts, type WorkPart } from "./work-parts.ts";

/** The working tree beside the plan that it carries out. */
export interface Work extends Pick<ReviewedText, "standing" | "approvers" | "requesters"> {
  parts: WorkPart[];
  /** The entries whose letters are not fulfilled. */
  unfulfilled: ListEntry[];
  /** The way from the top of the repository to where the plan's paths start. */
  prefix: string;
  /** The plan was compared as `verify --fix` would leave it. */
  isRepaired: boolean;
  /** The plan's diffs or list are no longer those that the work was compared with. */
  isAmended: boolean;
  /** The compared text has errors, so it may say more than could be read. */
  isFlawed: boolean;
  /** Present where the plan would have to change, or be approved again, for the gate to pass. */
  update?: WorkUpdate | { refusal: string };
}

/** The plan as it would be once it shows the work. */
export interface WorkUpdate extends Extract<Updated, { type: "updated" }> {
  /** The entries that the compared text does not have. */
  newEntries: ListEntry[];
  /** The changed files that it still neither proves nor lists. */
  uncovered: string[];
}

type Versions = Awaited<ReturnType<typeof openVersions>>;

/** Compares a captured change from a commit to the working tree with a plan. It writes nothing. */
export function compareWork(
  file: Required<PlanFile>,
  snapshot: Snapshot,
  options: { repo?: string; base: string },
): Promise<Work> {
  return withRepo(options, async (repo) => {
    const git = await repo.git();
    const versions = await openVersions(git, { since: options.base, planFiles: [file.path] });
    const reviewed = await reviewedTextOf(file, git, versions.base);
    const present = await repaired(file.plan, versions);
    const isSameText = reviewed.plan.source === file.plan.source;
    const held = isSameText ? present : await repaired(reviewed.plan, versions);
    // An approval of a text that had to be repaired does not hold for the repaired one.
    const isHeldRepaired = held.source !== reviewed.plan.source;

    const comparison = await compare({ ...reviewed, path: file.path, plan: held }, versions);
    const parts = await sortIntoParts(comparison, versions.base);
    const unfulfilled = comparison.plans
      .flatMap(({ entries }) => entries)
      .flatMap(({ entry, state }) => (entry.letter && state !== "applied" ? entry : []));
    const isRepaired = present !== file.plan;
    const isAmended = intentOf(held) !== intentOf(present);
    const isUnfinished = unfulfilled.length > 0 || parts.some(({ group }) => group === "undone");
    const needsUpdate =
      parts.some(({ group }) => group === "differs" || group === "unplanned") ||
      (isUnfinished && statusOf(present) !== "in-progress") ||
      reviewed.requesters.length > 0 ||
      isHeldRepaired ||
      isRepaired ||
      isAmended;
    const { standing, approvers, requesters } = reviewed;
    return {
      ...{ standing, approvers, requesters, parts, unfulfilled, isRepaired, isAmended },
      prefix: git.prefix,
      isFlawed: hasErrors(held.problems),
      update: needsUpdate
        ? await prepareUpdate({ path: file.path, plan: present }, held, snapshot, versions)
        : undefined,
    };
  });
}

/** A repair that only renumbers could move a diff that the gate would follow, so it is not taken. */
async function repaired(plan: Plan, { base, current }: Versions): Promise<Plan> {
  // A plan that has a list has said which files it means, so its labels add none.
  const listFiles = plan.lists.length > 0 ? undefined : async () => [...base.listing.keys()];
  const fixed = await verifyAndFix(
    plan,
    base,
    { isBase: true, alsoQuotable: current },
    true,
    listFiles,
  );
  if (fixed.plan.source === plan.source) return plan;
  return hasErrors(plan.problems) || intentOf(fixed.plan) !== intentOf(plan) ? fixed.plan : plan;
}

async function compare(
  text: Required<PlanFile> & Pick<ReviewedText, "approvedAt">,
  versions: Versions,
): ReturnType<typeof compareChange> {
  const traced = await traceFiles([text], versions.git, versions.baseId);
  const mayBePartial = statusOf(text.plan) === "in-progress";
  const held = traced.map((each) => ({ ...each, isMerged: true, mayBePartial }));
  return compareChange(held, versions, applyPlan);
}

/** Updates the plan in memory, and holds the work to the result as the gate will. */
async function prepareUpdate(
  { path, plan }: Required<PlanFile>,
  held: Plan,
  snapshot: Snapshot,
  versions: Versions,
): Promise<Work["update"]> {
  const updated = await updateFromSnapshot(plan, snapshot);
  if (updated.type === "refused") return { refusal: updated.reason };
  const text = { path, plan: updated.plan, approvedAt: versions.baseId };
  const { plans, differences } = await compare(text, versions);
  const misfit = plans.flatMap(({ results }) => results).find(({ state }) => state === "conflict");
  if (misfit) {
    const { type, file = "" } = misfit.block;
    return { refusal: `its ${type} of ${file} does not fit the code` };
  }
  const known = new Set(listEntries(held).map((entry) => entry.path));
  return {
    ...updated,
    newEntries: listEntries(updated.plan).filter((entry) => !known.has(entry.path)),
    uncovered: differences.flatMap((each) => (each.unplanned ? each.path : [])),
  };
}

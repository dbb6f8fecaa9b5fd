import { allBlocks, frontMatterOf, type Plan } from "@plandiff/plan";
import type { BlockResult, Outcome } from "@plandiff/verify";
import { diffsIn } from "@plandiff/verify";
import type { Versions } from "../change/versions.ts";
import { changedLinesOf, hasSameFences } from "../origin/changed-lines.ts";
import { approvedText } from "./approved-text.ts";
import { compareRevisions, differenceAsDiff, differs } from "./compare-revisions.ts";
import { type Base, compareWithBase, rebaseOntoBase, tooShallow } from "./fit-to-base.ts";
import type { PlanAt, PlanVersions } from "./plan-files.ts";
import { touchesPlan } from "./touches-plan.ts";
import { lastWholeState, wasCarriedOut } from "./was-carried-out.ts";

/** What a change does with a plan, and so what is demanded of it. */
export type Role =
  /** The plan must be pending. */
  | { action: "proposed" | "revised" }
  /** The code must be what `heldTo` gives. */
  | { action: "implemented"; heldTo: Plan }
  /** The same, but the plan no longer does what was approved. `difference` is diff text. */
  | { action: "amended"; heldTo: Plan; difference: string }
  /** The plan holds nothing. */
  | { action: "abandoned" | "edited" }
  /**
   * The change leaves it alone. An open plan comes with its state at the base. `unmerged` is a diff
   * that never landed and no longer merges, and whose file the change touches.
   */
  | { action: "untouched"; open?: Outcome; unmerged?: BlockResult };

/** The change that is judged. */
export interface Context {
  versions: Versions;
  base: Base;
  /** The changed paths that are no plans. */
  changed: ReadonlySet<string>;
  /** Whether any of them is not excluded. */
  touchesCode: boolean;
}

/** Finds the row of the gate's table that a plan is in. */
export async function classifyPlan(
  { base, current }: PlanVersions,
  context: Context,
): Promise<Role> {
  if (!base) return classifyNew(current as PlanAt, context);
  const isEdited = current?.plan.source !== base.plan.source;
  if (!isEdited && context.changed.size === 0) return { action: "untouched" };
  const { open: approved, unmerged } = await standingAtBase(base, isEdited, context);
  if (!approved) {
    if (!isEdited) return { action: "untouched", unmerged };
    const isReopened =
      current &&
      (isNamesake(base, current) || (await isPendingAgain(base.plan, current.plan, context)));
    return isReopened ? classifyNew(current, context) : { action: "edited" };
  }

  const status = current && statusOf(current.plan);
  if (status === "abandoned") return { action: "abandoned" };
  const revision = current && isEdited && (await fitRevision(base.plan, current.plan, context));
  const touches = (plan: Outcome): Promise<boolean> =>
    touchesPlan(plan, context.versions, context.changed);
  if (
    status === "completed" ||
    (await touches(approved)) ||
    (revision && (await touches(revision)))
  ) {
    return holdTo(approved.plan, revision ? revision.plan : undefined, context);
  }
  if (!current) return { action: "abandoned" };
  return isEdited ? { action: "revised" } : { action: "untouched", open: approved, unmerged };
}

async function classifyNew(current: PlanAt, context: Context): Promise<Role> {
  const { plan } = current;
  const status = statusOf(plan);
  if (status === "abandoned") return { action: "abandoned" };
  if (!context.touchesCode && status !== "completed") return { action: "proposed" };
  const approved = await approvedText(current, context.versions.current);
  if (!approved || hasSameFences(approved, plan)) return { action: "implemented", heldTo: plan };
  const asItIs = await compareWithBase(approved, context.base);
  const fitted = (await rebaseOntoBase(asItIs, context.base)) ?? asItIs;
  return holdTo(fitted.plan, (await fitRevision(approved, plan, context))?.plan, context);
}

async function holdTo(
  approved: Plan,
  revision: Plan | undefined,
  { base }: Context,
): Promise<Role> {
  const found = revision && (await compareRevisions(approved, revision, base.read));
  if (!found || !differs(found)) return { action: "implemented", heldTo: approved };
  return { action: "amended", heldTo: revision, difference: differenceAsDiff(found) };
}

/** A plan beside the base, rebased if need be. One that is history is not `open`. */
async function standingAtBase(
  { path, plan }: PlanAt,
  isEdited: boolean,
  { base, changed, touchesCode }: Context,
): Promise<{ open?: Outcome; unmerged?: BlockResult }> {
  if (isClosed(plan)) return {};
  const asItIs = await compareWithBase(plan, base);
  const conflicts = diffsIn(asItIs, "conflict");
  // A file that is gone may live on under another name, which the change may touch.
  const isGone = conflicts.some(({ paths }) => paths.old && !asItIs.before.has(paths.old));
  const isTouched = ({ paths }: BlockResult): boolean =>
    Object.values(paths).some((each) => changed.has(each));
  const mayBeTouched = (isGone && touchesCode) || asItIs.results.some(isTouched);
  if (!mayBeTouched && !isEdited) return {};

  const rebased = await rebaseOntoBase(asItIs, base);
  if (!rebased && mayBeTouched) throw tooShallow(path, base);
  const fitted = rebased ?? asItIs;
  const isOpen =
    diffsIn(fitted, "pending").length > 0 && !(await wasCarriedOut(path, asItIs, base));
  const conflict = diffsIn(fitted, "conflict").find(isTouched);
  const neverLanded = conflict && (await lastWholeState(plan, base))?.state === "pending";
  return { open: isOpen ? fitted : undefined, unmerged: neverLanded ? conflict : undefined };
}

/** A plan's new text beside the base, unless its diffs can be seen to do what they did. */
async function fitRevision(
  former: Plan,
  plan: Plan,
  { base }: Context,
): Promise<Outcome | undefined> {
  if (hasSameFences(former, plan)) return undefined;
  const asItIs = await compareWithBase(plan, base);
  const fitted = (await rebaseOntoBase(asItIs, base)) ?? asItIs;
  // Its context may now show what another plan of this change writes.
  const hasSameLines = changedLinesOf(allBlocks(former)) === changedLinesOf(allBlocks(plan));
  return hasSameLines && diffsIn(fitted, "conflict").length > 0 ? undefined : fitted;
}

async function isPendingAgain(former: Plan, plan: Plan, { base }: Context): Promise<boolean> {
  // New numbers or context reopen a stale plan, but not one that is marked as closed.
  const isUnchanged = isClosed(plan)
    ? changedLinesOf(allBlocks(former)) === changedLinesOf(allBlocks(plan))
    : hasSameFences(former, plan) && !isClosed(former);
  if (isUnchanged) return false;
  return diffsIn(await compareWithBase(plan, base), "pending").length > 0;
}

/** Whether a plan that seems to have moved shares nothing but its file's name with the deleted one. */
function isNamesake(base: PlanAt, current: PlanAt): boolean {
  if (base.path === current.path) return false;
  const [former, now] = [base, current].map(({ plan }) =>
    allBlocks(plan).flatMap((block) => (block.type === "diff" ? changedLinesOf([block]) : [])),
  );
  return !now?.some((diff) => former?.includes(diff));
}

function statusOf(plan: Plan): string | undefined {
  return frontMatterOf(plan).status?.toLowerCase();
}

function isClosed(plan: Plan): boolean {
  const status = statusOf(plan);
  return status === "completed" || status === "abandoned";
}

import type { ReviewFile } from "@plandiff/comments";
import { hasErrors, linkMode } from "@plandiff/core";
import { closes, intentOf, statusOf } from "@plandiff/plan";
import { verifyAndFix } from "@plandiff/rewrite";
import type { Versions } from "./change/versions.ts";
import type { Facts } from "./decide.ts";
import { type Amendment, findAmendment } from "./origin/amendment.ts";
import { diffPaths } from "./origin/find-origin.ts";
import { isSound, placePlan } from "./origin/place-plan.ts";
import { diffsOf, hasSameFences } from "./origin/same-diffs.ts";
import { type Past, type PlanText, type TracedPlan, tracePlan } from "./origin/trace-plan.ts";
import type { PlanAt, PlanVersions } from "./plans/plan-files.ts";
import { judgeReview, type Reviewed, readVerdicts } from "./plans/reviews.ts";

/** One plan that a change could concern, with each of its texts traced to its origin. */
export interface PlanCase extends Pick<Facts, "edit" | "standing" | "formerStatus" | "status"> {
  file: PlanVersions;
  /** The texts whose diffs a change may land: the open one of the base, and the present one. */
  texts: TracedPlan[];
  /** Absent for a plan that is closed. */
  open?: OpenPlan;
}

interface OpenPlan {
  present: TracedPlan;
  /** The text that the code is held to, if the change carries the plan out. */
  heldTo: TracedPlan;
  amendment?: Amendment;
  reviewed: Reviewed;
  brokenReview?: { path: string; error: string };
}

/** Whether a change could concern a plan. No other needs its history read. */
export function mayConcern(
  { base, current }: PlanVersions,
  { base: tree }: Versions,
  code: ReadonlySet<string>,
): boolean {
  if (!base || base !== current) return true;
  if (code.size === 0) return false;
  // A file that is not at its path may live on under another name, or behind a link.
  const isElsewhere = diffsOf(base.plan).some(
    ({ file, diff }) =>
      diff.status !== "added" &&
      file !== "" &&
      (tree.listing.get(file)?.mode ?? linkMode) === linkMode,
  );
  return (
    (isElsewhere || diffPaths(base.plan).some((path) => code.has(path))) &&
    !closes(statusOf(base.plan))
  );
}

/** Finds out how a plan stood on the base, what the change does to it, and which text is approved. */
export async function readCase(
  file: PlanVersions,
  versions: Versions,
  past: Past,
): Promise<PlanCase> {
  const { base, current } = file;
  const latest = (current ?? base) as PlanAt;
  const [formerStatus, status] = [base ? statusOf(base.plan) : "open", statusOf(latest.plan)];
  const merged =
    base && !closes(formerStatus) ? await traceMerged(base, versions, past) : undefined;
  const isClosed = base && (!merged || (formerStatus !== "in-progress" && merged.hasLanded));
  if (base && isClosed && !isOpenedAgain(file, closes(formerStatus) && !closes(status))) {
    return { file, edit: editOf(file), formerStatus, status, standing: "closed", texts: [] };
  }

  const { review, broken } = await readVerdicts(file, versions);
  const reviewed = await judgeReview(review, latest.plan);
  const readOpen = async (present: TracedPlan, former?: TracedPlan): Promise<OpenPlan> => {
    const approved = reviewed.approved
      ? await traceApproved(
          { ...reviewed.approved, landed: former?.landed },
          present,
          base?.path,
          past,
        )
      : former;
    const held = await chooseText(approved, present, versions);
    return { ...held, present, reviewed, brokenReview: broken };
  };

  if (!base || !merged || isClosed) {
    // A path's history says nothing of a plan that takes the place of a closed one.
    const path = base ? undefined : latest.path;
    const open = await readOpen(await tracePlan({ plan: latest.plan, path }, past));
    const texts = [open.heldTo];
    return { file, edit: "added", formerStatus: "open", status, standing: "open", texts, open };
  }

  const former = await approvedPlace(merged.traced, base, review, versions, past);
  const { path } = hasSameFences(latest.plan, base.plan) ? base : latest;
  const present =
    merged.traced.plan === latest.plan
      ? merged.traced
      : await tracePlan({ plan: latest.plan, path, landed: former.landed }, past);
  const open = await readOpen(present, former);
  const standing = (await fitsBase(former, versions)) ? "open" : "stuck";
  const texts = [...new Set([former, open.heldTo])];
  return { file, edit: editOf(file), formerStatus, status, standing, texts, open };
}

/** A closed plan is a new one if it gets other diffs, or an open status again. */
function isOpenedAgain({ base, current, hasLeft }: PlanVersions, getsOpenStatus: boolean): boolean {
  if (!base || !current || hasLeft || base === current) return false;
  const diffsIn = ({ plan }: PlanAt): string => intentOf({ ...plan, lists: [] });
  return getsOpenStatus || diffsIn(base) !== diffsIn(current);
}

/** The code is held to the approved text, unless the present one amends it. */
async function chooseText(
  approved: TracedPlan | undefined,
  present: TracedPlan,
  versions: Versions,
): Promise<{ heldTo: TracedPlan; amendment?: Amendment }> {
  if (!approved) return { heldTo: present };
  const { base } = versions;
  const amendment = await findAmendment(approved, present, base, {
    renamesSince: base.renamesSince,
  });
  if (amendment) return { heldTo: present, amendment };
  // A later text that does the same serves where the approved one has errors, or no place any more.
  const isUsable =
    hasSameFences(approved.plan, present.plan) ||
    (!hasErrors(approved.plan.problems) && (await fitsBase(approved, versions)));
  return { heldTo: isUsable ? approved : present };
}

async function fitsBase(traced: TracedPlan, { base }: Versions): Promise<boolean> {
  return isSound(await placePlan(traced, base, { renamesSince: base.renamesSince }));
}

function editOf({ base, current, hasLeft }: PlanVersions): Facts["edit"] {
  if (!base || !current || hasLeft) return "removed";
  if (base.plan.source === current.plan.source) return "none";
  const isSame =
    hasSameFences(base.plan, current.plan) && intentOf(base.plan) === intentOf(current.plan);
  return isSame ? "prose" : "diffs-or-list";
}

/** Traces the base's text. One that was merged with errors is first repaired, as `verify --fix` would. */
async function traceMerged(
  { path, plan: written }: PlanAt,
  { base }: Versions,
  past: Past,
): Promise<{ traced: TracedPlan; hasLanded: boolean }> {
  const plan =
    written.malformed.length > 0
      ? (await verifyAndFix(written, base, { isBase: true }, true)).plan
      : written;
  const traced = await tracePlan({ path, plan }, past);
  const count = traced.origin?.outcome.steps.length;
  if (count && traced.landed.size === count) return { traced, hasLanded: true };
  const placement = await placePlan(traced, base, { renamesSince: base.renamesSince });
  return {
    traced,
    hasLanded: isSound(placement) && placement.pending.size === 0 && placement.landed.size > 0,
  };
}

/** The base's text from where it was approved, since that says best which lines were meant. */
async function approvedPlace(
  merged: TracedPlan,
  { path }: PlanAt,
  review: ReviewFile | undefined,
  versions: Versions,
  past: Past,
): Promise<TracedPlan> {
  const { approved } = await judgeReview(review, merged.plan);
  if (!approved || intentOf(approved.plan) !== intentOf(merged.plan)) return merged;
  const traced = await traceApproved({ ...approved, landed: merged.landed }, merged, path, past);
  return traced.plan === merged.plan || (await fitsBase(traced, versions)) ? traced : merged;
}

/** Traces an approved text. If another text has its very diffs, that stands for it, so that problems point into it. */
async function traceApproved(
  approved: PlanText,
  other: TracedPlan,
  path: string | undefined,
  past: Past,
): Promise<TracedPlan> {
  const isSame =
    hasSameFences(approved.plan, other.plan) && intentOf(approved.plan) === intentOf(other.plan);
  if (isSame && !(approved.approvedAt && (await past.git.find(approved.approvedAt)))) return other;
  return tracePlan({ ...approved, path, plan: isSame ? other.plan : approved.plan }, past);
}

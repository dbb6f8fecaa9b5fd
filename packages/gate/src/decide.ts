import type { Status } from "@plandiff/plan";
import type { Reviewed } from "./plans/reviews.ts";

/** All that the gate knows about one plan and one change. */
export interface Facts {
  /** What the change does to the plan's file. A closed plan that is opened again is `added`. */
  edit: "none" | "prose" | "diffs-or-list" | "added" | "removed";
  /** How it stood on the base. It is `stuck` if a diff is overwritten, or if it fits no commit. */
  standing: "open" | "closed" | "stuck";
  formerStatus: Status;
  status: Status;
  /** The change lands one of its diffs, as the base has them or as the change rewrites them. */
  landsDiff: boolean;
  /** It changes a file that the plan shows or lists. For a new plan, other plans may account for that. */
  changesItsFiles: boolean;
  /** Beyond what other plans account for, it changes a line that a pending diff removes, or writes wherever they write. */
  changesItsLines: boolean;
  /** What has not landed of the present text is pending in the result. */
  isPendingInResult: boolean;
  /** The change is to a file of one of its diffs, and the text of that diff no longer fits. */
  isStale: boolean;
  /** Its diffs or its list differ from the approved ones. */
  isAmended: boolean;
  review: Reviewed["state"];
}

/** The flags that bear on a decision. */
export interface Policy {
  allowAmended?: boolean;
  requireApproval?: boolean;
}

/** What a change does with a plan. `edited` is for one that is only checked. */
export type PlanAction =
  "proposed" | "revised" | "implemented" | "amended" | "abandoned" | "edited";

/** What the gate demands for one plan. */
export interface Decision {
  /** Absent if the change leaves the plan alone. */
  action?: PlanAction;
  /** The plan must be `pending`, or the code must be the `whole` plan or any `part` made of whole diffs. */
  demand?: "pending" | "whole" | "part";
  /** What is wrong whatever the code is. */
  faults: ("not-approved" | "amended-plan" | "stale-plan")[];
}

/** The gate's whole policy for one plan. */
export function decide(facts: Facts, policy: Policy = {}): Decision {
  const { edit, standing, status, isStale } = facts;
  if (standing === "closed") return { action: edit === "none" ? undefined : "edited", faults: [] };
  if (carriesOut(facts)) {
    return {
      action: facts.isAmended ? "amended" : "implemented",
      demand: status === "in-progress" && edit !== "removed" ? "part" : "whole",
      faults: approvalFaults(facts, policy),
    };
  }
  if (status === "abandoned" || edit === "removed") return { action: "abandoned", faults: [] };
  if (edit === "added") return { action: "proposed", demand: "pending", faults: [] };
  if (edit === "diffs-or-list") return { action: "revised", demand: "pending", faults: [] };
  return { action: edit === "prose" ? "edited" : undefined, faults: isStale ? ["stale-plan"] : [] };
}

function carriesOut(facts: Facts): boolean {
  const { edit, status, formerStatus } = facts;
  if (facts.landsDiff || status === "completed") return true;
  if (status === "abandoned") return false;
  const begins = status === "in-progress" && formerStatus !== status;
  if (facts.changesItsFiles && (edit === "added" || edit === "removed" || begins)) return true;
  const isRebased = edit === "diffs-or-list" && facts.isPendingInResult;
  return facts.changesItsLines && facts.standing === "open" && !isRebased;
}

function approvalFaults(
  { review, isAmended }: Facts,
  { allowAmended, requireApproval }: Policy,
): Decision["faults"] {
  const isRefused = isAmended && !allowAmended;
  // An approval of the text before an amendment is answered by allowing that amendment.
  const isUnapproved = {
    none: requireApproval,
    approved: false,
    outdated: !isAmended || (requireApproval && !isRefused),
    "changes-requested": true,
  }[review];
  return [
    ...(isUnapproved ? ["not-approved" as const] : []),
    ...(isRefused ? ["amended-plan" as const] : []),
  ];
}

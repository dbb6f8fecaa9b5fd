export { agree, compareChange } from "./change/compare-change.ts";
export { matchesExclusions } from "./change/exclusions.ts";
export {
  describeDifferences,
  type UnplannedChange,
  type UnreviewedChange,
} from "./change/unplanned.ts";
export { openVersions } from "./change/versions.ts";
export type { PlanAction } from "./decide.ts";
export type { GatedPlan, LandedReport } from "./describe-plan.ts";
export { type Amendment, findAmendment, formatAmendment } from "./origin/amendment.ts";
export { namesIn } from "./origin/names-in.ts";
export { originOfFile } from "./origin/origin-of-file.ts";
export { type PlaceOptions, placePlan, withDiffs } from "./origin/place-plan.ts";
export { hasSameFences } from "./origin/same-diffs.ts";
export { openPast, type PlanText, type TracedPlan, tracePlan } from "./origin/trace-plan.ts";
export { amendedPlan, judgeReview, notApproved, type VerdictReport } from "./plans/reviews.ts";
export { type Gate, type GateOptions, runGate } from "./run-gate.ts";

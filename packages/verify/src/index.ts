export { planPatch } from "./plan-patch.ts";
export { findUnplanned, type UnplannedChange } from "./unplanned.ts";
export { type BlockResult, type ExpectedState, verifyPlan } from "./verify-plan.ts";

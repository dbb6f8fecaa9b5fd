export { type BlockState, blockState } from "./api.ts";
export type { BlockResult } from "./compare-plan.ts";
export { patchPlan } from "./plan-patch.ts";
export { verifyDraft } from "./verify-draft.ts";
export { onlyPlan, type VerifiedPlan, type VerifyOptions, verifyPlans } from "./verify-plans.ts";

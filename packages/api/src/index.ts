export { type BlockState, blockStates, fixPlan, shownStates, verifyPlan } from "./api.ts";
export { compareWithReviewed } from "./compare-with-reviewed.ts";
export { acceptInPlan, findForkPoint, updateFromSnapshot } from "./edit-plan.ts";
export { createLiveVerifier, type LiveVerifier } from "./live-verifier.ts";
export { markPlans } from "./mark-plans.ts";
export { patchPlan } from "./patch.ts";
export { type RebaseOptions, rebaseOntoWorktree } from "./rebase.ts";
export { verifyDraft } from "./verify-draft.ts";
export { onlyPlan, type VerifyOptions, verifyPlans } from "./verify-plans.ts";

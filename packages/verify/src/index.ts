export { type BlockState, blockState } from "./api.ts";
export type { BlockResult } from "./compare-plan.ts";
export { markPlans } from "./mark-plans.ts";
export { patchPlan } from "./plan-patch.ts";
export { type RebaseOptions, rebaseOntoWorktree } from "./rebase/rebase-onto-worktree.ts";
export type { VerifiedPlan } from "./repair/compare-and-fix.ts";
export { verifyDraft } from "./verify-draft.ts";
export { onlyPlan, type VerifyOptions, verifyPlans } from "./verify-plans.ts";

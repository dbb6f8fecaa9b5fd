export { type BlockState, blockState } from "./api.ts";
export { compareWithReviewed } from "./approval/compare-with-reviewed.ts";
export { acceptSuggestion } from "./approval/suggestion.ts";
export { folderOf } from "./code/open-code.ts";
export type { BlockResult } from "./compare-plan.ts";
export {
  type Gate,
  type GatedPlan,
  type GateOptions,
  type PlanAction,
  runGate,
} from "./gate/run-gate.ts";
export { createLiveVerifier, type LiveVerifier } from "./live-verifier.ts";
export { locateDiffs } from "./locate-diffs.ts";
export { locateLine } from "./locate-line.ts";
export { markPlans } from "./mark-plans.ts";
export { patchPlan } from "./plan-patch.ts";
export { type RebaseOptions, rebaseOntoWorktree } from "./rebase/rebase-onto-worktree.ts";
export type { VerifiedPlan } from "./repair/compare-and-fix.ts";
export type { BlockChange } from "./rewrite/rewrite-plan.ts";
export { updatePlan } from "./update/update-plan.ts";
export { verifyDraft } from "./verify-draft.ts";
export { onlyPlan, type VerifyOptions, verifyPlans } from "./verify-plans.ts";

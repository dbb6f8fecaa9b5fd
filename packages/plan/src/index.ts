export type { PlanResult } from "./check-plan.ts";
export { contentHash } from "./content-hash.ts";
export { type FindProblems, type Fix, type Fixed, fixSource } from "./fix/fix-source.ts";
export type { Annotation, Block, Plan } from "./model.ts";
export { toAscii } from "./parse/ascii.ts";
export { planModel } from "./plan-json.ts";
export { ProblemsError } from "./problems-error.ts";
export {
  explainParseError,
  mentionsComponents,
  readPlan,
  validateTree,
} from "./read-plan.ts";
export { readPlanLazily } from "./read-plan-lazily.ts";
export { exceedsLimits, maxPlanBytes, planTooLarge } from "./validate/limits.ts";
export { pageTags, strippedTags } from "./validate/page-tags.ts";
export { planPatch } from "./verify/plan-patch.ts";
export { findUnplanned, type UnplannedChange } from "./verify/unplanned.ts";
export { type BlockResult, type ExpectedState, verifyPlan } from "./verify/verify-plan.ts";
export { planLosses } from "./write/losses.ts";
export { writePlan } from "./write/write-plan.ts";

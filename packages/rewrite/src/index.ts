export { type Rebased, rebasePlan } from "./rebase/rebase-plan.ts";
export { type VerifiedPlan, verifyAndFix } from "./repair/verify-and-fix.ts";
export type { BlockChange } from "./rewrite-plan.ts";
export { type Accepted, acceptSuggestion, type Suggestion } from "./suggestion.ts";
export { type Updated, updatePlan } from "./update/update-plan.ts";

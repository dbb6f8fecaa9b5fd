export { type ChangeReviewOptions, NothingToReview, reviewChange } from "./change/change-review.ts";
export { type PlanSource, reviewPlan } from "./plan/plan-review.ts";
export type { Review } from "./server/app.ts";
export { serve } from "./server/serve.ts";

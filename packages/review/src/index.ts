export { type ChangeReviewOptions, NothingToReview, reviewChange } from "./change/change-review.ts";
export { renderMailedPage } from "./mailed/mailed-page.ts";
export { reviewPlan } from "./plan/plan-review.ts";
export type { PlanSource } from "./plan-source.ts";
export type { Review } from "./server/app.ts";
export { serve } from "./server/serve.ts";

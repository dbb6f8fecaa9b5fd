export { NothingToReview, reviewChange } from "./change/change-review.ts";
export type { Refresh } from "./change/follow-change.ts";
export { ReviewError } from "./review-error.ts";
export type { Review } from "./server/app.ts";
export { serve } from "./server/serve.ts";

export { type Agent, createAgent } from "./agent/agent.ts";
export { NothingToReview, reviewChange } from "./change/change-review.ts";
export type { Refresh } from "./change/follow-change.ts";
export { collectNotes } from "./notes/collect-notes.ts";
export { type PlanSource, reviewPlan } from "./plan/plan-review.ts";
export type { AgentName } from "./protocol.ts";
export { ReviewError } from "./review-error.ts";
export type { Review } from "./server/app.ts";
export { serve } from "./server/serve.ts";

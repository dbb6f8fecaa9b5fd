export { answerHook } from "./answer-hook.ts";
export type { WaitForVerdict } from "./presented/review-presented.ts";
export { waitingReviews } from "./presented/waiting.ts";
export { type HookedAgent, installHooks } from "./setup/install-hooks.ts";

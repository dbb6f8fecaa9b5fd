export { type RenderDiffOptions, renderDiff } from "./render-diff.tsx";
export { renderPlan } from "./render-plan.ts";

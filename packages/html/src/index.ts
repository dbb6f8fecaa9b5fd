export { renderDocument } from "./document.tsx";
export { type PlanBody, renderPlanBody } from "./plan-body.tsx";

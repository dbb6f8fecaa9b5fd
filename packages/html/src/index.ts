export { renderDocument } from "./document.tsx";
export { renderPlanBody } from "./plan-body.tsx";

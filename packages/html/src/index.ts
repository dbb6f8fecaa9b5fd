export { stylesheet } from "@plandiff/react";
export { planStylesheet, renderDocument } from "./document.tsx";
export { type PlanBody, renderPlanBody } from "./plan-body.tsx";
export { renderChangedFile } from "./render-changed-file.tsx";

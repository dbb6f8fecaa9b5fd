export { stylesheet } from "@plandiff/react";
export { planStylesheet, renderDocument } from "./document.tsx";
export { type IndexEntry, renderIndex } from "./index-page.tsx";
export { type PlanBody, renderPlanBody } from "./plan-body.tsx";
export { renderChangedFile } from "./render-changed-file.tsx";

export { stylesheet } from "@plandiff/react";
export { renderDocument } from "./document.tsx";
export { renderPlanBody } from "./plan-body.tsx";
export { renderChangedFile } from "./render-changed-file.tsx";

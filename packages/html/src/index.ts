export { diffTraits } from "./diff-traits.ts";
export { planStylesheet, renderDocument } from "./document.tsx";
export { type LinkedFile, renderFilePage } from "./file-page.tsx";
export type { DiffTraits } from "./frame/outline.ts";
export { type IndexEntry, renderIndex } from "./index-page.tsx";
export { type PlanBody, renderPlanBody } from "./plan-body.tsx";
export { figureKey, renderChangedFile } from "./render-changed-file.tsx";
export { renderDiff } from "./render-diff.tsx";

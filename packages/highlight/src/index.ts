export { fileLanguage } from "./language.ts";
export { type ViewedList, viewLists } from "./view-lists.ts";
export { type BlockView, viewPlan } from "./view-plan.ts";
export { highlightCode, viewDiff } from "./views.ts";

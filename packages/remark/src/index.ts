export { blockElement, embedViews } from "./embed-views.ts";
export { createRemarkPlugin } from "./plugin.ts";

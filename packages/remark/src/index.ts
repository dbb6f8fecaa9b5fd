export { blockElements } from "./block-element.ts";
export { createRemarkPlugin } from "./plugin.ts";

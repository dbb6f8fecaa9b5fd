export { blockElement } from "./block-element.ts";
export { createRemarkPlugin } from "./plugin.ts";

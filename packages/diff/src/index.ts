export * from "./hunk-header.ts";
export type * from "./model.ts";
export * from "./problem.ts";
export * from "./view.ts";
export * from "./wording.ts";

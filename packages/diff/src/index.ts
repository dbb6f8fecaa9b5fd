export * from "./change-blocks.ts";
export { commonLines } from "./compare/common-lines.ts";
export { compareFiles } from "./compare/compare-files.ts";
export { addSections } from "./compare/sections.ts";
export * from "./format.ts";
export * from "./hunk-header.ts";
export type { HunkLayout, ReadFile } from "./parse/file.ts";
export * from "./parse/parse.ts";
export { joinLines, sideLines, splitLines } from "./text-lines.ts";

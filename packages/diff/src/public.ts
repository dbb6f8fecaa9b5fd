export type { DiffLine, FileDiff, FileStatus, Hunk, HunkHeader, LineRange, Side } from "./model.ts";
export { type DiffResult, type PatchResult, parseDiff, parsePatch } from "./parse/parse.ts";
export type { Problem, Rule, Severity } from "./problem.ts";
export type { DiffView, SnippetView, ViewLine } from "./view.ts";

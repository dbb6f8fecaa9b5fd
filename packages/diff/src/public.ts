export type {
  DiffLine,
  DiffView,
  FileDiff,
  FileStatus,
  Hunk,
  HunkHeader,
  LineRange,
  Problem,
  Rule,
  Severity,
  Side,
  SnippetView,
  ViewLine,
} from "@plandiff/core";
export { type DiffResult, type PatchResult, parseDiff, parsePatch } from "./parse/parse.ts";

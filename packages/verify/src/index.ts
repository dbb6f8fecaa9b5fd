export {
  type ApplyOptions,
  applyPlan,
  type BlockResult,
  type ExpectedState,
  type Outcome,
} from "./apply-plan.ts";
export { withUnexpectedStates } from "./expected-state.ts";
export { compareEntries, entryOf, textFileOf } from "./files/entries.ts";
export {
  type FileVersion,
  isSameFile,
  isSameVersion,
  type Transition,
} from "./files/file-version.ts";
export { resolvePath } from "./files/resolve-path.ts";
export { bytesOf, emptyFile, exactLines, type TextFile, toTextFile } from "./files/text-file.ts";
export { type EntryResult, withUnexpectedEntries } from "./listed-files.ts";
export { locateDiffs } from "./locate-diffs.ts";
export { locateLine } from "./locate-line.ts";
export { type Change, declaredPlace, growth } from "./match/change.ts";
export { isGuess, type Match, showsWhole } from "./match/match-change.ts";
export {
  essenceOf,
  findLines,
  lineAt,
  matchesAt,
  type Search,
  strictnessOf,
  withoutSpace,
} from "./match/search.ts";
export { sectionTest } from "./match/section.ts";
export { type Step, traceChanges } from "./match/trace.ts";
export { checkWritable, type PlanPatch, planPatch } from "./plan-patch.ts";
export { mayBeElision } from "./report/elisions.ts";
export { changedLineWith, reportOnBlock, reportOnHunk, reportOnLine } from "./report/report-at.ts";
export { findSnippet } from "./report/snippet.ts";
export { applySeries } from "./series/apply-series.ts";
export { afterConflict, withoutConflicts } from "./series/skip-blocks.ts";
export { diffsIn, isCertain, isPending } from "./summary.ts";
export { namedPaths, readTargets } from "./targets.ts";
export { presentTexts, textOf } from "./weave/find-landed.ts";
export {
  type Followed,
  type FollowOptions,
  follow,
  type Progress,
  stepsIn,
} from "./weave/follow.ts";
export type { Meeting } from "./weave/follow-lines.ts";
export {
  appliedSteps,
  changedTraits,
  pathsOf,
  transitionsOf,
  versionWith,
  type Weave,
  type WovenLine,
} from "./weave/weave.ts";
export { withEncodings } from "./with-encodings.ts";

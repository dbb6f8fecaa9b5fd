export { compareSince } from "./change/compare-since.ts";
export { matchesExclusions } from "./change/exclusions.ts";
export type { UnplannedChange } from "./change/unplanned.ts";
export { openVersions } from "./change/versions.ts";
export { hasSameFences } from "./origin/changed-lines.ts";
export { diffPaths, findOrigin } from "./origin/find-origin.ts";
export { originOfFile } from "./origin/origin-of-file.ts";
export {
  compareRevisions,
  differenceAsDiff,
  differs,
  type RevisionDifference,
} from "./policy/compare-revisions.ts";
export { compareWithBase, rebaseOntoBase } from "./policy/fit-to-base.ts";
export {
  type Gate,
  type GatedPlan,
  type GateOptions,
  type PlanAction,
  runGate,
} from "./policy/run-gate.ts";

export type { PlanResult } from "./check-plan.ts";
export { contentHash } from "./content-hash.ts";
export { type FindProblems, type Fix, type Fixed, fixSource } from "./fix/fix-source.ts";
export type { Annotation, Block, DiffBlock, Plan, SnippetBlock } from "./model.ts";
export { toAscii } from "./parse/ascii.ts";
export { planModel } from "./plan-json.ts";
export { ProblemsError } from "./problems-error.ts";
export {
  explainParseError,
  mentionsComponents,
  readPlan,
  validateTree,
} from "./read-plan.ts";
export { readPlanLazily } from "./read-plan-lazily.ts";
export { createDocument, type Document, report, sortedProblems } from "./source/document.ts";
export { fenceLineOf, reportInFence } from "./source/fence-body.ts";
export { readOpeningTag } from "./source/opening-tag.ts";
export { lineEnd, lineStart, nextLineStart, type Span } from "./source/span.ts";
export { formatLines } from "./validate/annotations.ts";
export { exceedsLimits, maxPlanBytes, planTooLarge } from "./validate/limits.ts";
export { pageTags, strippedTags } from "./validate/page-tags.ts";
export { planLosses } from "./write/losses.ts";
export { writePlan } from "./write/write-plan.ts";

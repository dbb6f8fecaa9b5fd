export { allBlocks } from "./all-blocks.ts";
export { identifyBlocks, planRevision } from "./block-ids.ts";
export { changeLinks } from "./change-links.ts";
export { contentHash } from "./content-hash.ts";
export { type ChangeCounts, countChanges } from "./count-changes.ts";
export { applyEdits } from "./fix/apply-edits.ts";
export { describeFix } from "./fix/describe-fix.ts";
export { fixText } from "./fix/fix-text.ts";
export { type Fix, repair } from "./fix/repair.ts";
export { rewriteFence } from "./fix/rewrite-fence.ts";
export { hasFileHeader, isMarkdownPath, isMarkdownPlan, mentionsComponents } from "./format.ts";
export { type FrontMatter, frontMatterOf } from "./front-matter.ts";
export { type DiffText, readEnvelope } from "./inferred/envelope.ts";
export {
  codeOf,
  fileLabels,
  isCodeSketch,
  type LabelledPart,
  labelledParts,
  sketchesOf,
} from "./inferred/labels.ts";
export { type Pair, type Replacement, replacementsIn } from "./inferred/pairs.ts";
export type { Named } from "./inferred/read-label.ts";
export { addList, nameFence, replaceWithDiffs } from "./inferred/strict-forms.ts";
export { intentOf } from "./intent.ts";
export { entryMatches, isPattern, listEntries } from "./list-entries.ts";
export type {
  Annotation,
  Block,
  Diagram,
  DiffBlock,
  FileList,
  ListEntry,
  Plan,
  PlanFormat,
  SnippetBlock,
  TextAnnotation,
} from "./model.ts";
export { toAscii } from "./parse/ascii.ts";
export { scanText } from "./parse/scan-text.ts";
export { type BlockData, type ListData, planModel } from "./plan-json.ts";
export { ProblemsError } from "./problems-error.ts";
export { readPlanInHost } from "./read-in-host.ts";
export { readPlan, rereadPlan } from "./read-plan.ts";
export { type ShownSketch, shownSketches } from "./shown-sketches.ts";
export { shownTree } from "./shown-tree.ts";
export {
  createDocument,
  type Document,
  pointAt,
  report,
  sortedProblems,
} from "./source/document.ts";
export { fenceLineOf, reportInFence } from "./source/fence-body.ts";
export { readOpeningTag } from "./source/opening-tag.ts";
export { lastAtMost, lineEnd, lineStart, nextLineStart, type Span } from "./source/span.ts";
export { closes, type Status, statusOf } from "./status.ts";
export { formatLines } from "./validate/annotations.ts";
export { reportBareDiffs } from "./validate/bare-diffs.ts";
export { componentAttributes } from "./validate/component-attributes.ts";
export { maxPlanBytes, planTooLarge } from "./validate/limits.ts";
export { formatEntry } from "./validate/list-line.ts";
export { pageTags, strippedTags } from "./validate/page-tags.ts";
export { formatMarks } from "./validate/snippet-options.ts";
export { explainSyntaxError } from "./validate/syntax-error.ts";
export { type ReadOptions, unreadablePlan } from "./validate/validate.ts";
export { draftWarnings } from "./write/draft-warnings.ts";
export { attributeValue, fenced } from "./write/escape.ts";
export { writeDiffs, writePlan } from "./write/write-plan.ts";

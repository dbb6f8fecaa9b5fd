export { type LinesLocation, type Location, locate, pin } from "./anchors.ts";
export { type Approval, approvalOf } from "./approval.ts";
export {
  type Feedback,
  feedbackOf,
  feedbackOnPlan,
  formatFeedback,
  type LocatedThread,
  lineRangeOf,
} from "./feedback.ts";
export { mergeReviews } from "./merge.ts";
export { idSchema, type Operation, operationSchema, textSchema } from "./operation-schema.ts";
export { addVerdict, applyOperation, Refused, threadOf } from "./operations.ts";
export { assertOwnsReviewFile } from "./own-file.ts";
export {
  type Anchor,
  isOnText,
  parseReview,
  type ReviewFile,
  reviewedText,
  shownText,
  type Thread,
  toReviewedLines,
  type Verdict,
} from "./review-file.ts";
export { decodeReview, joinConflict, readReview, updateReview } from "./store.ts";
export { linesOf, planSubject, type Subject } from "./subject.ts";
export type { VerdictSummary } from "./summary.ts";

// What a page needs to find an anchor and to keep a review. None of it uses a Node API.

export { locate, pin } from "./anchors.ts";
export {
  linesOffset,
  proseOffset,
  searchableLines,
  searchableProse,
  surroundingsAt,
} from "./find-quote.ts";
export { maxCommentLength } from "./limits.ts";
export { mergeReviews } from "./merge.ts";
export { addVerdict, applyOperation, Refused } from "./operations.ts";
export { isBlocking, latestVerdicts } from "./standing.ts";

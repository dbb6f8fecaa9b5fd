// What a page needs to make and to find an anchor. None of it uses a Node API.
export { findQuote, searchableLines, searchableProse, surroundingsAt } from "./find-quote.ts";
export { maxCommentLength } from "./limits.ts";
export { isBlocking } from "./standing.ts";

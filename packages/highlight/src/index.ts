export { highlightCode, viewDiff, viewSnippet } from "./views.ts";

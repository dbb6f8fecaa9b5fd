export { planToMarkdown } from "./plan-to-markdown.ts";
export { escapeMarkdown, fenceMarkdown } from "./stringify.ts";

import remarkCjkFriendly from "remark-cjk-friendly/parseOnly";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import type { PluggableList } from "unified";

/**
 * GitHub's Markdown with YAML front matter, and two differences: one tilde is text, as in `3~5`,
 * and emphasis may touch CJK punctuation, since those scripts have no spaces to put around it.
 */
export const proseSyntax: PluggableList = [
  [remarkGfm, { singleTilde: false }],
  remarkCjkFriendly,
  remarkFrontmatter,
];

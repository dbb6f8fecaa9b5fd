import { revealHidden } from "@plandiff/diff";
import type { Root } from "mdast";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkMdx from "remark-mdx";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { type Document, report } from "./source/document.ts";
import { lineEnd, nextLineStart } from "./source/span.ts";
import { reportTooDeep } from "./validate/limits.ts";

/** Parses MDX with GFM and YAML front matter. It throws on a syntax error. */
export function parseMdx(source: string): Root {
  return unified()
    .use(remarkParse)
    .use(remarkMdx)
    .use(remarkGfm)
    .use(remarkFrontmatter)
    .parse(source);
}

/** Reports what an MDX parser threw. */
export function reportSyntaxError(document: Document, error: unknown): void {
  if (error instanceof RangeError) {
    reportTooDeep(document);
    return;
  }
  const {
    message = String(error),
    line,
    column,
  } = error as { message?: string; line?: number; column?: number };
  // For an unclosed tag, MDX has a position only in the text of its message.
  const [, namedLine = 1, namedColumn = 1] = /\((\d+):(\d+)-\d+:\d+\)/.exec(message) ?? [];
  const { source } = document;
  let start = 0;
  for (let passed = 1; passed < Number(line ?? namedLine); passed++)
    start = nextLineStart(source, start);
  const end = lineEnd(source, start);
  start = Math.min(end, start + Number(column ?? namedColumn) - 1);
  report(
    document,
    { start, end },
    {
      rule: "mdx-syntax",
      message: revealHidden(message),
      hint: /closing tag/.test(message)
        ? "Close every tag and every fence, and give the tags around a fence lines of their own."
        : "In prose, write a literal `<` or `{` as `\\<` or `\\{`, or as inline code.",
    },
  );
}

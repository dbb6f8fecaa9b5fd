import type { Root } from "mdast";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkMdx from "remark-mdx";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { type BrokenFence, blankOut, findBrokenFences } from "../source/broken-fences.ts";
import { createDocument } from "../source/document.ts";
import type { Scan } from "../source/scan-text.ts";
import { explainSyntaxError } from "../validate/syntax-error.ts";
import type { Parsed } from "../validate/validate.ts";
import { parseWithoutFenceBodies } from "./fence-bodies.ts";

const mdx = unified().use(remarkParse).use(remarkMdx).use(remarkGfm).use(remarkFrontmatter);

/** Parses MDX with GFM and YAML front matter. This is the parser that defines what a plan means. */
export function parseWithRemark({ source, brokenFences, overLimit }: Scan): Parsed {
  if (overLimit) return { brokenFences, problems: overLimit };
  const parsed = parseAround(source, brokenFences);
  if ("tree" in parsed) return parsed;
  // A diff that is indented too little also ends the list item around it, and MDX then blames a tag.
  const suspects = findBrokenFences(createDocument(source), { parseFailed: true });
  return suspects.length > brokenFences.length ? parseAround(source, suspects) : parsed;
}

function parseAround(source: string, brokenFences: BrokenFence[]): Parsed {
  const parse = (text: string): Root => mdx.parse(text);
  const text = blankOut(source, brokenFences);
  try {
    return { brokenFences, tree: parseWithoutFenceBodies(text, parse) ?? parse(text) };
  } catch (error) {
    return { brokenFences, problems: [explainSyntaxError(source, error)] };
  }
}

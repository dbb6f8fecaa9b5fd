import remarkMdx from "remark-mdx";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { type BrokenFence, blankOut, findBrokenFences } from "../source/broken-fences.ts";
import { createDocument, pointAt } from "../source/document.ts";
import { offsetOf } from "../source/span.ts";
import { hasMoreProseThan } from "../source/text-size.ts";
import { maxRemarkTokens, tooLargeForRemark } from "../validate/limits.ts";
import { explainSyntaxError } from "../validate/syntax-error.ts";
import type { Parsed } from "../validate/validate.ts";
import { parseWithoutFenceBodies } from "./fence-bodies.ts";
import { proseSyntax } from "./prose-syntax.ts";
import type { Scan } from "./scan-text.ts";

const mdx = unified().use(remarkParse).use(remarkMdx).use(proseSyntax);

/** Parses MDX with GFM and YAML front matter. This is the parser that defines what a plan means. */
export function parseWithRemark({ source, brokenFences, overLimit }: Scan): Parsed {
  if (overLimit) return { brokenFences, problems: overLimit };
  const parsed = parseSkipping(source, brokenFences);
  if ("tree" in parsed) return parsed;
  // A diff that is indented too little also ends the list item around it, and MDX then blames a tag.
  const suspects = findBrokenFences(createDocument(source), { parseFailed: true });
  return suspects.length > brokenFences.length ? parseSkipping(source, suspects) : parsed;
}

function parseSkipping(source: string, brokenFences: BrokenFence[]): Parsed {
  const text = blankOut(source, brokenFences);
  if (hasMoreProseThan(text, maxRemarkTokens)) {
    return { brokenFences, problems: [tooLargeForRemark()] };
  }
  let syntaxError: unknown;
  const tree = parseWithoutFenceBodies(text, (shortened) => {
    try {
      return mdx.parse(shortened);
    } catch (error) {
      syntaxError = withOriginalLines(error, shortened, text);
      return undefined;
    }
  });
  if (tree) return { brokenFences, tree };

  // Leaving out the bodies may itself have caused the failure, so the whole text decides if it fits.
  if (hasMoreProseThan(text, maxRemarkTokens, { withAllFences: true })) {
    const problem = syntaxError ? explainSyntaxError(source, syntaxError) : tooLargeForRemark();
    return { brokenFences, problems: [problem] };
  }
  try {
    return { brokenFences, tree: mdx.parse(text) };
  } catch (error) {
    return { brokenFences, problems: [explainSyntaxError(source, error)] };
  }
}

/** Corrects the line numbers in an error from a text that has the same offsets but fewer lines. */
function withOriginalLines(error: unknown, shortened: string, original: string): unknown {
  if (error instanceof RangeError) return error;
  const { message, line, column } = error as { message: string; line?: number; column?: number };
  const document = createDocument(original);
  const originalLine = (line: number): number =>
    pointAt(document, offsetOf(shortened, line, 1)).line;
  return {
    message: message.replace(
      /(?<=[(-])\d+(?=:\d+[-)])/g,
      (line) => `${originalLine(Number(line))}`,
    ),
    line: line && originalLine(line),
    column,
  };
}

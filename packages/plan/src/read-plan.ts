import type { Problem } from "@plandiff/diff";
import type { Root } from "mdast";
import type { Plan } from "./model.ts";
import { parseMdx } from "./parse-mdx.ts";
import { createDocument, type Document, sortedProblems } from "./source/document.ts";
import type { Span } from "./source/span.ts";
import { readBlocks } from "./validate/blocks.ts";
import { blankOut, checkRawFences } from "./validate/broken-fences.ts";
import { checkDepth, checkSize } from "./validate/limits.ts";
import { checkStatic } from "./validate/not-static.ts";
import { checkPageTags } from "./validate/page-tags.ts";
import { reportSyntaxError } from "./validate/syntax-error.ts";

/** How to check a plan. */
export interface PlanOptions {
  /** Also refuse what a page that runs no code cannot show. */
  standalone?: boolean;
}

/** A checked plan. With an error among the problems, `plan` lacks the blocks that have one. */
export interface PlanResult {
  tree: Root;
  plan: Plan;
  problems: Problem[];
}

/** Whether a document may hold one of our components. A host leaves any other alone. */
export function mentionsComponents(source: string): boolean {
  return /<Code(?:Diff|Snippet)\b/i.test(source) || /<Annotation\b/.test(source);
}

/** Parses a plan and checks it. It never throws. */
export function readPlan(source: string, options: PlanOptions = {}): PlanResult {
  return checkPlan(source, parseMdx, options);
}

/** Checks the tree that a host's parser made of `source`. It changes nothing and never throws. */
export function validateTree(tree: Root, source: string): PlanResult {
  // Past a broken fence the host's tree is wrong, so the repaired text is parsed again.
  return checkPlan(source, (text, repaired) => (repaired ? parseMdx(text) : tree), {});
}

/** Explains why a host's parser threw on `source`. */
export function explainParseError(source: string, error: unknown): Problem[] {
  const parse = (text: string, repaired: boolean): Root => {
    if (repaired) return parseMdx(text);
    throw error;
  };
  return checkPlan(source, parse, {}).problems;
}

type Parse = (text: string, repaired: boolean) => Root;

function checkPlan(source: string, parse: Parse, options: PlanOptions): PlanResult {
  const document = createDocument(source);
  const parsed = checkSize(document) ? parseAroundBrokenFences(document, parse) : undefined;
  const tree: Root =
    parsed && checkDepth(document, parsed.tree) ? parsed.tree : { type: "root", children: [] };
  const plan = readBlocks(document, tree, parsed?.broken ?? []);
  if (options.standalone) {
    checkStatic(document, tree);
    checkPageTags(document, tree);
  }
  return { tree, plan, problems: sortedProblems(document) };
}

function parseAroundBrokenFences(
  document: Document,
  parse: Parse,
): { tree: Root; broken: Span[] } | undefined {
  let failure: unknown;
  for (const parseFailed of [false, true]) {
    const known = document.problems.splice(0).length;
    const broken = checkRawFences(document, parseFailed);
    if (parseFailed && broken.length === known) break;
    try {
      return { tree: parse(blankOut(document.source, broken), broken.length > 0), broken };
    } catch (error) {
      failure = error;
    }
  }
  reportSyntaxError(document, failure);
  return undefined;
}

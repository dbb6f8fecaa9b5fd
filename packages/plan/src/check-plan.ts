import type { Problem } from "@plandiff/core";
import type { Root } from "mdast";
import type { Plan } from "./model.ts";
import { createDocument, type Document, sortedProblems } from "./source/document.ts";
import type { Span } from "./source/span.ts";
import { assemblePlan } from "./validate/assemble-plan.ts";
import { readBlocks } from "./validate/blocks.ts";
import { blankOut, checkRawFences } from "./validate/broken-fences.ts";
import { checkDepth, checkRawDepth, checkSize } from "./validate/limits.ts";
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

type Parse = (text: string, repaired: boolean) => Root;

/** Checks a plan with the tree that `parse` makes of it. It never throws. */
export function checkPlan(source: string, parse: Parse, options: PlanOptions): PlanResult {
  const document = createDocument(source);
  const parsed = checkSize(document) ? parseAroundBrokenFences(document, parse) : undefined;
  const tree: Root =
    parsed && checkDepth(document, parsed.tree) ? parsed.tree : { type: "root", children: [] };
  const blocks = readBlocks(document, tree, parsed?.broken ?? []);
  if (options.standalone) {
    checkStatic(document, tree);
    checkPageTags(document, tree);
  }
  return new LazyResult(tree, sortedProblems(document), () =>
    assemblePlan(document.source, blocks),
  );
}

/**
 * A plan's ids hash its text twice, which a caller that wants only the problems is spared.
 * This is a class because a getter in an object literal keeps each tree alive until a full collection.
 */
class LazyResult implements PlanResult {
  readonly tree: Root;
  readonly problems: Problem[];
  #plan: Plan | (() => Plan);

  constructor(tree: Root, problems: Problem[], assemble: () => Plan) {
    this.tree = tree;
    this.problems = problems;
    this.#plan = assemble;
  }

  get plan(): Plan {
    if (typeof this.#plan === "function") this.#plan = this.#plan();
    return this.#plan;
  }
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
    const text = blankOut(document.source, broken);
    if (!checkRawDepth(document, text)) return undefined;
    try {
      return { tree: parse(text, broken.length > 0), broken };
    } catch (error) {
      failure = error;
    }
  }
  reportSyntaxError(document, failure);
  return undefined;
}

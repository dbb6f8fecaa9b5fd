import type { Problem } from "@plandiff/core";
import type { Root } from "mdast";
import type { Plan } from "../model.ts";
import type { BrokenFence } from "../source/broken-fences.ts";
import { createDocument, sortedProblems } from "../source/document.ts";
import { readBlocks } from "./blocks.ts";
import { isTooDeep, nestingTooDeep } from "./limits.ts";
import { checkStatic } from "./not-static.ts";
import { checkPageTags } from "./page-tags.ts";

/** How to read a plan. */
export interface ReadOptions {
  /** Also refuses what a standalone page, which runs no code, cannot show. */
  standalone?: boolean;
}

/** A syntax tree or the reasons that there is none, and the fences that were blanked to get it. */
export type Parsed = { brokenFences: BrokenFence[] } & ({ tree: Root } | { problems: Problem[] });

/** Runs every rule on a parsed plan. */
export function validate(source: string, parsed: Parsed, { standalone }: ReadOptions): Plan {
  const fenceProblems = parsed.brokenFences.map(({ problem }) => problem);
  if (!("tree" in parsed)) return unreadablePlan(source, [...fenceProblems, ...parsed.problems]);
  const { tree } = parsed;
  if (isTooDeep(tree)) return unreadablePlan(source, [...fenceProblems, nestingTooDeep()]);

  const document = createDocument(source, fenceProblems);
  const blocks = readBlocks(document, tree, parsed.brokenFences);
  if (standalone) {
    checkStatic(document, tree);
    checkPageTags(document, tree);
  }
  return { source, tree, ...blocks, problems: sortedProblems(document) };
}

/** A plan that has nothing but the problems that kept it from being read. */
export function unreadablePlan(source: string, problems: Problem[]): Plan {
  const tree: Root = { type: "root", children: [] };
  const sorted = sortedProblems(createDocument(source, problems));
  return { source, tree, blocks: [], flawed: [], problems: sorted };
}

import type { Problem } from "@plandiff/core";
import type { Root } from "mdast";
import type { Plan, PlanFormat } from "../model.ts";
import type { BrokenFence } from "../source/broken-fences.ts";
import { createDocument, sortedProblems } from "../source/document.ts";
import { readBlocks } from "./blocks.ts";
import { isTooDeep, nestingTooDeep } from "./limits.ts";
import { checkStatic } from "./not-static.ts";
import { checkPageTags } from "./page-tags.ts";

/** How to read a plan. */
export interface ReadOptions {
  /** Also refuses what a standalone page, which runs no code, cannot show, and gets its pictures. */
  standalone?: boolean;
  /** The plan's file. A name that ends in `.md` is read as Markdown, unless the text uses components. */
  path?: string;
  /** The format, whatever `path` says. */
  format?: PlanFormat;
}

/** A syntax tree, or the problems that prevented parsing, with the fences that were blanked first. */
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
  return { source, format: "mdx", tree, ...blocks, problems: sortedProblems(document) };
}

/** An empty plan that holds only the problems that prevented reading it. */
export function unreadablePlan(source: string, problems: Problem[]): Plan {
  const tree: Root = { type: "root", children: [] };
  const sorted = sortedProblems(createDocument(source, problems));
  const parts = { blocks: [], flawed: [], malformed: [], lists: [] };
  return { source, format: "mdx", tree, ...parts, problems: sorted };
}

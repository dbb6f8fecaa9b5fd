import type { Problem } from "@plandiff/core";
import type { Code, Root } from "mdast";
import remarkParse from "remark-parse";
import { unified } from "unified";
import type { Plan } from "../model.ts";
import { parseWithoutFenceBodies } from "../parse/fence-bodies.ts";
import { proseSyntax } from "../parse/prose-syntax.ts";
import { type BrokenFence, blankOut } from "../source/broken-fences.ts";
import { createDocument, sortedProblems } from "../source/document.ts";
import { fenceAttributes, isListFence, isPlanFence } from "../source/fence-info.ts";
import { spanOf } from "../source/span.ts";
import { hasMoreProseThan } from "../source/text-size.ts";
import {
  findTooDeep,
  findTooLarge,
  findTooLargeForPage,
  isTooDeep,
  maxRemarkTokens,
  nestingTooDeep,
  tooLargeForMarkdown,
} from "../validate/limits.ts";
import { type ReadOptions, validate } from "../validate/validate.ts";
import { findMisreadFences, isIndentedCode, leavesOf } from "./misread-fences.ts";
import { findRoughDiffs } from "./rough-diffs.ts";
import { toMdxTree } from "./to-mdx-tree.ts";

const markdown = unified().use(remarkParse).use(proseSyntax);
/** Each costs a parse. A plan that needs more has errors already, and shows the rest once they are fixed. */
const maxRereads = 12;
const componentTag = /(?<!\\)<(?:CodeDiff|CodeSnippet|FileChanges)\b/i;

/** Reads a plan as GitHub's Markdown. Each diff fence becomes a block. */
export function readMarkdown(text: string, options: ReadOptions): Plan {
  const source = withoutBom(text);
  const brokenFences: BrokenFence[] = [];
  let parsed = parse(source, options);
  for (let round = 0; round < maxRereads && "tree" in parsed; round++) {
    const found = findMisreadFences(createDocument(source), parsed.tree);
    if (found.length === 0) break;
    const known = found.findIndex(({ hidesFences }) => hidesFences) + 1;
    brokenFences.push(...(known > 0 ? found.slice(0, known) : found));
    parsed = parse(blankOut(source, brokenFences));
    if (known === 0) break;
  }
  const read = (sketches?: ReadonlySet<Code>): Plan => {
    const converted =
      "tree" in parsed ? { tree: toMdxTree(source, parsed.tree, sketches) } : parsed;
    return { ...validate(source, { ...converted, brokenFences }, options), format: "markdown" };
  };
  const plan = read();
  if (!options.standalone || !("tree" in parsed)) return plan;
  const rough = findRoughDiffs(source, parsed.tree, plan.problems);
  if (rough.size === 0) return plan;
  const shown = read(new Set(rough.keys()));
  const problems = sortedProblems(createDocument(source, [...shown.problems, ...rough.values()]));
  return { ...shown, problems };
}

/** Whether a text uses plandiff's components, which makes it MDX. Quoting one is not using it. */
export function usesComponents(text: string): boolean {
  if (!componentTag.test(text)) return false;
  const source = withoutBom(text);
  const parsed = parse(source);
  if (!("tree" in parsed)) return true;
  return leavesOf(parsed.tree).some((node) => {
    const canBeTag = node.type === "html" || node.type === "text" || isIndentedCode(source, node);
    const { start, end } = spanOf(node);
    return canBeTag && componentTag.test(source.slice(start, end).replace(/<!--.*?-->/gs, ""));
  });
}

/** Whether there is a list, or a diff fence with `file=`. So that it gets its error, a broken one counts too. */
export function hasFileFence(text: string): boolean {
  const source = withoutBom(text);
  const parsed = parse(source);
  if (!("tree" in parsed)) return true;
  const fences = leavesOf(parsed.tree).filter(isPlanFence);
  return (
    fences.some(isListFence) ||
    fences.some((fence) => fenceAttributes(source, fence).some(({ name }) => name === "file")) ||
    findMisreadFences(createDocument(source), parsed.tree).some(({ start, end }) =>
      /^.*[ \t]file=|^[`~]+ *files\b/i.test(source.slice(start, end)),
    )
  );
}

function parse(source: string, options?: ReadOptions): { tree: Root } | { problems: Problem[] } {
  const overLimit =
    findTooLarge(createDocument(source)) ??
    (options?.standalone ? findTooLargeForPage(source) : undefined) ??
    // A tag such as `<br>` needs no end in Markdown, so only the tree shows how deep tags nest.
    findTooDeep(source.replaceAll("<", "("));
  if (overLimit) return { problems: overLimit };

  const fits = (withAllFences: boolean): boolean =>
    !hasMoreProseThan(source, maxRemarkTokens, { withAllFences });
  if (!fits(false)) return { problems: [tooLargeForMarkdown()] };
  const tree =
    parseWithoutFenceBodies(source, (shortened) => markdown.parse(shortened)) ??
    (fits(true) ? markdown.parse(source) : undefined);
  if (!tree) return { problems: [tooLargeForMarkdown()] };
  return isTooDeep(tree) ? { problems: [nestingTooDeep()] } : { tree };
}

function withoutBom(text: string): string {
  return text.replace(/^\ufeff/, "");
}

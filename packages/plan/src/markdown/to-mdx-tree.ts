import type { Code, Nodes, Root, RootContent } from "mdast";
import type { Element } from "../source/element.ts";
import { fenceAttributes, isListFence, isPlanFence, namedFile } from "../source/fence-info.ts";
import { childrenOf } from "../validate/nodes.ts";
import { pageTags } from "../validate/page-tags.ts";
import { findHiddenFences, holdsProse } from "./hidden-fences.ts";
import { nestHtml } from "./nest-html.ts";

const flags = ["showLineNumbers", "showLineCounts"];

/**
 * Gives a Markdown tree the shape that the same plan has in MDX, so that the rules, `verify` and the
 * page know only one: each diff fence is a `CodeDiff` element, each `files` fence is a
 * `FileChanges`, and raw HTML is elements too. The fences in `sketches` stay as they are.
 */
export function toMdxTree(source: string, tree: Root, sketches?: ReadonlySet<Code>): Root {
  const hidden = findHiddenFences(tree);
  const convert = (node: RootContent, isInProse: boolean): RootContent => {
    if (isPlanFence(node) && !sketches?.has(node)) {
      const hiddenBy = hidden.get(node);
      return isListFence(node) ? fileChanges(node, hiddenBy) : codeDiff(source, node, hiddenBy);
    }
    if (node.type === "html" && isInProse && isProse(node.value)) return { ...node, type: "text" };
    if (!("children" in node)) return node;
    const children = convertAll(node.children, isInProse || holdsProse(node));
    return { ...node, children } as RootContent;
  };
  const convertAll = (nodes: RootContent[], isInProse: boolean): RootContent[] => {
    const converted = nodes.map((node) => convert(node, isInProse));
    if (!converted.some(({ type }) => type === "html")) return converted;
    // Front matter and definitions are not content, and have no place inside a tag.
    const isData = ({ type }: Nodes): boolean => type === "yaml" || type === "definition";
    const nested = nestHtml(converted.filter((node) => !isData(node)));
    const kept = new Set(nested.flatMap(withDescendants));
    // What an unfinished comment or tag swallowed is put back, so that no diff goes unchecked.
    const lost = converted.filter((node) => node.type !== "html" && !kept.has(node));
    return [...lost.filter(isData), ...nested, ...lost.filter((node) => !isData(node))];
  };
  return { ...tree, children: convertAll(tree.children, false) };
}

/** Whether a tag in a sentence is just words, like the one in `Promise<void>` or `Set<B>`. */
function isProse(html: string): boolean {
  const name = /^<\/?([\w-]+)/.exec(html)?.[1];
  if (name === undefined) return false;
  return !pageTags.includes(name.length === 1 ? name : name.toLowerCase());
}

function withDescendants(node: RootContent): RootContent[] {
  return [node, ...childrenOf(node).flatMap(withDescendants)];
}

function fileChanges(code: Code, hiddenBy: string | undefined): Element {
  return {
    type: "mdxJsxFlowElement",
    name: "FileChanges",
    attributes: [],
    children: [code],
    position: code.position,
    data: { markdownFence: { attributes: [], hiddenBy } },
  };
}

/** Other words after the language are left to the tools that they are meant for. */
function codeDiff(source: string, code: Code, hiddenBy: string | undefined): Element {
  const written = fenceAttributes(source, code);
  const attributes = written.filter(({ name }) => name === "file" || flags.includes(name));
  const implied = written.some(({ name }) => name === "file") ? undefined : namedFile(source, code);
  if (implied) attributes.push(implied);
  return {
    type: "mdxJsxFlowElement",
    name: "CodeDiff",
    attributes: attributes.map(({ name, value }) => ({ type: "mdxJsxAttribute", name, value })),
    children: [{ ...code, lang: "diff" }],
    position: code.position,
    data: { markdownFence: { attributes, hiddenBy } },
  };
}

import { posix } from "node:path";
import type { BlockMark } from "@plandiff/core";
import {
  type Block,
  contentHash,
  type FileList,
  type Plan,
  type ShownSketch,
  shownSketches,
  shownTree,
  strippedTags,
} from "@plandiff/plan";
import type { BlockContent, Code, Emphasis, Heading, Nodes, RootContent } from "mdast";
import { caption, figureBody } from "./figure.ts";
import { fileTable } from "./file-list.ts";
import { attribute, type Element, isElement, type References, textOf, toInline } from "./inline.ts";
import { html, inlineCode, paragraph, plainFence, text } from "./nodes.ts";

/** What converting a plan's nodes needs to know about the whole plan. */
interface Context extends References {
  blocks: Map<Nodes, Block>;
  lists: Map<Nodes, FileList>;
  sketches: Map<Nodes, ShownSketch>;
  /** The blocks of which only the caption is written. */
  omitted: ReadonlySet<Block>;
  /** The state of each block, by its line. */
  marks: Map<number, BlockMark>;
}

/** The tags that are kept, without their attributes. Any other is replaced by its content. */
const containerTags = new Set(
  "blockquote dd details dl dt li ol summary table tbody td tfoot th thead tr ul".split(" "),
);
const blockTag = /^(?:h[1-6r]|p|pre|div|section|figure|figcaption|caption)$/;
const blockType =
  /^(?:paragraph|heading|code|list|blockquote|table|thematicBreak|footnoteDefinition)$/;
const alertMarker = /^\[!(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION)\](?=\r?\n|$)/i;

/**
 * Turns a plan's tree into plain Markdown nodes. Nothing is copied from the plan's source, and every
 * tag is written here with its closing tag, so no prose can swallow what follows it.
 */
export function convertPlan(
  plan: Plan,
  omitted: ReadonlySet<Block>,
  results: readonly BlockMark[] = [],
): BlockContent[] {
  const blocks = new Map(plan.blocks.map((block) => [block.node, block]));
  const lists = new Map(plan.lists.map((list) => [list.node, list]));
  const marks = new Map(results.map((mark) => [mark.line, mark]));
  const sketches = shownSketches(plan);
  return toFlow(shownTree(plan).children, {
    ...findReferences(plan),
    blocks,
    lists,
    sketches,
    omitted,
    marks,
  });
}

/** Several plans may share one page, so links are written in place and footnotes get a prefix. */
function findReferences({ tree, source }: Plan): References {
  const references: References = { links: new Map(), footnotes: new Map() };
  const { links, footnotes } = references;
  const prefix = contentHash(source);
  const visit = (node: Nodes): void => {
    if (node.type === "definition" && !links.has(node.identifier)) {
      links.set(node.identifier, node.url);
    } else if (node.type === "footnoteDefinition" && !footnotes.has(node.identifier)) {
      footnotes.set(node.identifier, `${prefix}-${footnotes.size + 1}`);
    }
    if ("children" in node) node.children.forEach(visit);
  };
  visit(tree);
  return references;
}

/** Converts nodes, and puts each run of inline ones in a paragraph. */
function toFlow(nodes: readonly RootContent[], context: Context): BlockContent[] {
  const parts: BlockContent[][] = [];
  let run: RootContent[] = [];
  const endRun = (): void => {
    const children = toInline(run, context);
    const [first, last] = [children[0], children.at(-1)];
    if (first?.type === "text") first.value = first.value.trimStart();
    if (last?.type === "text") last.value = last.value.trimEnd();
    if (children.some((node) => node.type !== "text" || node.value)) {
      parts.push([{ type: "paragraph", children }]);
    }
    run = [];
  };
  for (const node of nodes) {
    if (isFlow(node, context)) {
      endRun();
      parts.push(convert(node, context));
    } else {
      run.push(node);
    }
  }
  endRun();
  return parts.flat();
}

/** MDX puts a one-line `<summary>` or `<tr>` inside a paragraph, so a tag goes by its name. */
function isFlow(node: RootContent, context: Context): boolean {
  if (blockType.test(node.type) || holdsBlock(node, context)) return true;
  if (!isElement(node)) return false;
  const name = node.name ?? "";
  return (
    containerTags.has(name) ||
    blockTag.test(name) ||
    node.children.some((child) => isFlow(child, context))
  );
}

function holdsBlock(node: Nodes, context: Context): boolean {
  if (context.blocks.has(node) || context.lists.has(node)) return true;
  return "children" in node && node.children.some((child) => holdsBlock(child, context));
}

function convert(node: RootContent, context: Context): BlockContent[] {
  const flow = (nodes: readonly RootContent[]): BlockContent[] => toFlow(nodes, context);
  const block = context.blocks.get(node);
  if (block) {
    const heading = caption(block, context.marks.get(block.line));
    if (!context.omitted.has(block)) return [heading, ...figureBody(block, flow)];
    return [paragraph(...heading.children, " · ", emphasis("left out for size"))];
  }
  const list = context.lists.get(node);
  if (list) return [fileTable(list)];
  switch (node.type) {
    case "heading":
      return [{ type: "heading", depth: node.depth, children: toInline(node.children, context) }];
    case "code":
      return sketchFence(context.sketches.get(node)) ?? proseFence(node);
    case "thematicBreak":
      return [{ type: "thematicBreak" }];
    case "blockquote":
      return [{ type: "blockquote", children: quoteContent(node.children, context) }];
    case "list": {
      const children = node.children.map((item) => ({ ...item, children: flow(item.children) }));
      // A blank line between an item's blocks keeps each from running into the one before.
      for (const item of children) item.spread ||= !isSimpleItem(item.children);
      return [{ ...node, children }];
    }
    case "table": {
      const children = node.children.map((row) => ({
        ...row,
        children: row.children.map((cell) => ({
          ...cell,
          children: toInline(cell.children, context),
        })),
      }));
      return [{ ...node, children }];
    }
    case "footnoteDefinition": {
      const identifier = context.footnotes.get(node.identifier) ?? "";
      const definition = { type: node.type, identifier, children: flow(node.children) };
      return [definition as RootContent as BlockContent];
    }
    default:
      if (isElement(node)) return flowTag(node, context);
      return "children" in node ? flow(node.children) : [];
  }
}

function isSimpleItem([first, second, ...more]: BlockContent[]): boolean {
  const isBulletList = second?.type === "list" && !second.ordered;
  return !second || (first?.type === "paragraph" && isBulletList && more.length === 0);
}

function flowTag(element: Element, context: Context): BlockContent[] {
  const name = element.name ?? "";
  // The tags below keep only text, or nothing, and would lose a block.
  if (!containerTags.has(name) && holdsBlock(element, context))
    return toFlow(element.children, context);
  if (strippedTags.includes(name)) return [];
  if (name === "pre") return proseFence({ value: textOf(element) });
  if (/^h[1-6]$/.test(name)) {
    const depth = Number(name[1]) as Heading["depth"];
    return [{ type: "heading", depth, children: toInline(element.children, context) }];
  }
  const children = toFlow(element.children, context);
  if (name === "hr") return [{ type: "thematicBreak" }, ...children];
  if (!containerTags.has(name)) return children;
  const isOpen =
    name === "details" &&
    (attribute(element, "open") !== undefined || holdsBlock(element, context));
  const spans = ["colspan", "rowspan", "start"].flatMap((key) => {
    const value = attribute(element, key) ?? "";
    return /^\d+$/.test(value) ? [` ${key}="${value}"`] : [];
  });
  return [
    html(`<${name}${isOpen ? " open" : ""}${spans.join("")}>`),
    ...children,
    html(`</${name}>`),
  ];
}

/** Keeps the marker of an alert, such as `[!NOTE]`, unescaped and on a line of its own. */
function quoteContent(nodes: readonly RootContent[], context: Context): BlockContent[] {
  const [first, ...others] = nodes;
  const [start, ...rest] = first?.type === "paragraph" ? first.children : [];
  const [marker] = (start?.type === "text" && alertMarker.exec(start.value)) || [];
  if (!start || !marker) return toFlow(nodes, context);
  const opening = paragraph(textOf(start).slice(marker.length), ...rest);
  return [html(marker), ...toFlow([opening, ...others], context)];
}

/** A fence under its file's name. Unlike a diff's caption, this one is not bold. */
function sketchFence(sketch: ShownSketch | undefined): BlockContent[] | undefined {
  if (!sketch?.path) return undefined;
  const { node, path, startLine } = sketch;
  const isCited = startLine !== undefined;
  // GitHub takes a file's extension as the name of its language.
  const language = (!isCited && node.lang) || posix.extname(path).slice(1);
  return [
    paragraph(
      ...inlineCode(isCited ? `${path}:${startLine}` : path),
      " · ",
      emphasis(`${isCited ? "Quotation" : "Sketch"}, not checked`),
    ),
    plainFence(node.value.replaceAll("\r\n", "\n"), language),
  ];
}

/** A fence in the prose is checked against nothing, so one that looks like a diff says so. */
function proseFence({ value, lang }: Pick<Code, "value" | "lang">): BlockContent[] {
  const code = plainFence(value.replaceAll("\r\n", "\n"), lang ?? "");
  const looksLikeDiff = /diff|patch/i.test(lang ?? "") || /^(?:@@|\+)/m.test(value);
  return looksLikeDiff
    ? [paragraph(emphasis("An example, not one of the plan's diffs:")), code]
    : [code];
}

function emphasis(value: string): Emphasis {
  return { type: "emphasis", children: [text(value)] };
}

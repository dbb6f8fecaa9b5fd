import { sideLines } from "@plandiff/diff";
import {
  type Annotation,
  allBlocks,
  type Block,
  frontMatterOf,
  type ListEntry,
  type Plan,
  shownTree,
} from "@plandiff/plan";
import type { Definition, List, Nodes } from "mdast";

type Element = Extract<Nodes, { type: "mdxJsxFlowElement" | "mdxJsxTextElement" }>;

const marks = { emphasis: "*", strong: "**", delete: "~~" };
const comments = /\/\*.*?\*\/|<!--.*?-->/gs;

/**
 * A plan as its reader gets it, passage by passage, in one spelling of Markdown. How the author
 * wrapped a line or wrote a link plays no part. A diff gives its place and its notes, not its lines.
 */
export function passagesOf(plan: Plan, shows: (entry: ListEntry) => boolean): string[] {
  const blocks = new Map<Nodes, Block>(allBlocks(plan).map((block) => [block.node, block]));
  const lists = new Map<Nodes, ListEntry[]>(plan.lists.map(({ node, entries }) => [node, entries]));
  const definitions = new Map(
    definitionsIn(plan.tree)
      .toReversed()
      .map((each) => [each.identifier, each]),
  );

  const inline = (nodes: readonly Nodes[]): string =>
    nodes.map(phrase).join("").replace(/ {2,}/g, " ");
  const phrase = (node: Nodes): string => {
    switch (node.type) {
      case "text":
        return node.value.replace(/[ \t\r\n]+/g, " ").replace(/[*`[\\]|~~/g, "\\$&");
      case "inlineCode":
        return `\`${node.value.replace(/\r?\n/g, " ")}\``;
      case "emphasis":
      case "strong":
      case "delete":
        return marks[node.type] + inline(node.children) + marks[node.type];
      case "break":
        return "\n";
      case "link":
      case "image":
      case "linkReference":
      case "imageReference": {
        const { url, title } = ("url" in node ? node : definitions.get(node.identifier)) ?? {};
        const label = "children" in node ? `[${inline(node.children)}]` : `![${node.alt ?? ""}]`;
        return `${label}(${url}${title ? ` "${title}"` : ""})`;
      }
      case "footnoteReference":
        return `[^${node.identifier}]`;
      case "mdxJsxTextElement":
        return `${openingTag(node)}${inline(node.children)}</${node.name ?? ""}>`;
      default:
        return "value" in node ? node.value.replace(comments, "") : "";
    }
  };

  const all = (nodes: readonly Nodes[]): string[] => nodes.flatMap(passages);
  const passages = (node: Nodes): string[] => {
    const [block, entries] = [blocks.get(node), lists.get(node)];
    if (entries) return entries.filter(shows).map(entryText);
    if (block) {
      const notes = block.annotations.map((note) =>
        [noteHeading(block, note), ...all(note.body)].join("\n"),
      );
      return [blockText(block), ...notes];
    }
    switch (node.type) {
      case "yaml":
      case "definition":
      case "mdxjsEsm":
        return [];
      case "heading":
        return [`${"#".repeat(node.depth)} ${inline(node.children)}`];
      case "paragraph":
        return [inline(node.children).trim()].filter(Boolean);
      case "thematicBreak":
        return ["---"];
      case "code":
        return [fenced([node.lang, node.meta].filter(Boolean).join(" "), node.value)];
      case "blockquote":
        return all(node.children).map((text) => `> ${text}`);
      case "list":
        return node.children.flatMap((item, at) => below(bullet(node, at), all(item.children)));
      case "footnoteDefinition":
        return below(`[^${node.identifier}]: `, all(node.children));
      case "table":
        return node.children.map(({ children }, row) => {
          const cells = children.map((cell, column) => {
            const align = row === 0 && node.align?.[column];
            return inline(cell.children) + (align ? ` (${align})` : "");
          });
          return `| ${cells.join(" | ")} |`;
        });
      case "mdxJsxFlowElement":
        return [openingTag(node), ...all(node.children), `</${node.name ?? ""}>`];
      default:
        return [phrase(node).trim()].filter(Boolean);
    }
  };

  const fields = Object.entries(frontMatterOf(plan)).map(([name, value]) => `${name}: ${value}`);
  return [...fields.sort(), ...all(shownTree(plan).children)];
}

function definitionsIn(node: Nodes): Definition[] {
  if (node.type === "definition") return [node];
  return "children" in node ? node.children.flatMap(definitionsIn) : [];
}

function openingTag({ name, attributes }: Element): string {
  const written = attributes.map((each) => {
    if (each.type !== "mdxJsxAttribute") return ` {${each.value}}`;
    const value = typeof each.value === "object" ? each.value?.value : each.value;
    return value === undefined ? ` ${each.name}` : ` ${each.name}="${value}"`;
  });
  return `<${name ?? ""}${written.sort().join("")}>`;
}

function fenced(info: string, code: string): string {
  return `\`\`\`${info}\n${code.replaceAll("\r\n", "\n")}\n\`\`\``;
}

function bullet({ ordered, start, children }: List, at: number): string {
  const checked = children[at]?.checked;
  const box = typeof checked === "boolean" ? `${checked ? "☑" : "☐"} ` : "";
  return `${ordered ? `${(start ?? 1) + at}.` : "•"} ${box}`;
}

/** The first passage follows the marker, and the others are indented. */
function below(marker: string, [first = "", ...others]: readonly string[]): string[] {
  return [marker + first, ...others.map((text) => `    ${text}`)];
}

function entryText({ letter, path, note }: ListEntry): string {
  return [letter, path, note && `— ${note}`].filter(Boolean).join(" ");
}

function blockText(block: Block): string {
  if (block.type === "diff") return `(A diff of ${block.file || "no file"})`;
  const code = fenced(block.language ?? "", block.lines.map(({ text }) => text).join("\n"));
  return `(A snippet${block.file ? ` of ${block.file}` : ""})\n${code}`;
}

/** Names a note's lines by their text, since a rebase changes their numbers. */
function noteHeading(block: Block, { side, start, end }: Annotation): string {
  const all = block.type === "diff" ? block.diff.hunks.flatMap(({ lines }) => lines) : block.lines;
  const lines = sideLines(all, side);
  const covered = lines.filter((line) => {
    const number = (side === "old" ? line.oldLine : line.newLine) ?? 0;
    return number >= start && number <= end;
  });
  const [first] = covered;
  const twin = first ? lines.filter(({ text }) => text === first.text).indexOf(first) : 0;
  const what = `${side === "old" ? "the old lines" : "the lines"}${twin > 0 ? ` (match ${twin + 1})` : ""}`;
  return [`A note on ${what}`, ...covered.map(({ text }) => `│ ${text}`)].join("\n");
}

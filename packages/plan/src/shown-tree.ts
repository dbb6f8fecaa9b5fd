import type { BlockContent, ListItem, Nodes, PhrasingContent, Root } from "mdast";
import type { MdxJsxFlowElement } from "mdast-util-mdx";
import { asText, frontMatterOf, loadYaml, openingTitle, parseYaml } from "./front-matter.ts";
import type { Plan } from "./model.ts";

/** A field of the front matter as it is written. */
interface Field {
  name: string;
  source: string;
  line: number;
}

interface Step {
  content: string;
  status: string;
  line: number;
}

const doneStatus = /^(?:completed?|done)$/i;

/**
 * A plan's tree as a reader gets it. What its front matter holds besides `frontMatterOf` becomes
 * prose below the title: the steps in `todos` as a task list, and every other field as written.
 */
export function shownTree({ tree }: Pick<Plan, "tree">): Root {
  const [first] = tree.children;
  if (first?.type !== "yaml") return tree;
  const yaml = first.value.replaceAll("\r\n", "\n");
  const title = openingTitle(tree);
  const at = tree.children.findIndex((node) => node === (title ?? first)) + 1;
  return { ...tree, children: tree.children.toSpliced(at, 0, ...proseOf(yaml, tree)) };
}

function proseOf(yaml: string, tree: Root): BlockContent[] {
  const { isMap, isNode, isSeq } = loadYaml();
  const parsed = parseYaml(yaml);
  const contents = parsed?.document.contents;
  if (parsed && !contents) return [];
  if (!parsed || !isMap(contents)) {
    const whole = { name: "", source: yaml, line: 2 };
    return [disclosure("Front matter that cannot be read as fields", [whole], { isOpen: true })];
  }
  const rangeOf = (node: unknown): readonly number[] => (isNode(node) && node.range) || [];
  // The front matter starts on the plan's second line.
  const lineOf = (node: unknown): number => yaml.slice(0, rangeOf(node)[0]).split("\n").length + 1;

  const header = frontMatterOf({ tree });
  const steps: Step[] = [];
  const others: Field[] = [];
  for (const { key, value: node } of contents.items) {
    const name = String(key);
    const value = parsed.values[name];
    const text = asText(value);
    const isInHeader =
      name === "name" ||
      Object.hasOwn(header, name) ||
      (name === "overview" && text === header.description);
    if ((text && isInHeader) || isEmpty(value)) continue;
    // Cursor writes this in every plan.
    if (name === "isProject" && text === "false") continue;
    if (name === "todos" && isSeq(node) && Array.isArray(value)) {
      steps.push(...value.flatMap((todo, index) => readStep(todo, lineOf(node.items[index]))));
      if (value.every(isPlainStep)) continue;
    }
    const source = yaml.slice(rangeOf(key)[0], rangeOf(node)[1]).trimEnd();
    others.push({ name, source, line: lineOf(key) });
  }
  const summary = `Also in the front matter: ${others.map(({ name }) => name).join(", ")}`;
  return [
    ...(others.length > 0 ? [disclosure(summary, others, { isOpen: false })] : []),
    ...(steps.length > 0 ? taskList(steps) : []),
  ];
}

function isEmpty(value: unknown): boolean {
  return !value || (Array.isArray(value) && value.length === 0);
}

function readStep(todo: unknown, line: number): Step[] {
  const { content, status } = Object(todo);
  const text = asText(todo) || asText(content);
  return text ? [{ content: text, status: asText(status), line }] : [];
}

/** Whether a task list shows all that a step says. */
function isPlainStep(todo: unknown): boolean {
  if (asText(todo)) return true;
  const { id: _, content, status = "", ...rest } = Object(todo);
  return asText(content) !== "" && typeof status === "string" && Object.values(rest).every(isEmpty);
}

function taskList(steps: readonly Step[]): BlockContent[] {
  const done = steps.filter(({ status }) => doneStatus.test(status)).length;
  const line = steps[0]?.line ?? 1;
  const lead: PhrasingContent[] = [
    { type: "strong", children: [text("Steps", line)] },
    text(` · ${done} of ${steps.length} done`, line),
  ];
  return [
    { type: "paragraph", children: lead },
    { type: "list", spread: false, children: steps.map(task) },
  ];
}

/** A box says "pending" and "completed". Any other status is spelt out. */
function task({ content, status, line }: Step): ListItem {
  const checked = doneStatus.test(status);
  const children = content
    .split(/`([^`]+)`/)
    .map(
      (value, index): PhrasingContent =>
        index % 2 ? { type: "inlineCode", value, position: on(line) } : text(value, line),
    );
  if (!checked && !/^(?:pending)?$/i.test(status)) {
    const words = text(`(${status.replace(/[-_]/g, " ")})`, line);
    children.push(text(" ", line), { type: "strong", children: [words] });
  }
  return { type: "listItem", checked, spread: false, children: [{ type: "paragraph", children }] };
}

function disclosure(
  summary: string,
  fields: readonly Field[],
  { isOpen }: { isOpen: boolean },
): MdxJsxFlowElement {
  const line = fields[0]?.line ?? 2;
  const value = fields.map(({ source }) => source).join("\n");
  return {
    type: "mdxJsxFlowElement",
    name: "details",
    attributes: isOpen ? [{ type: "mdxJsxAttribute", name: "open" }] : [],
    children: [
      {
        type: "paragraph",
        children: [
          {
            type: "mdxJsxTextElement",
            name: "summary",
            attributes: [],
            children: [text(summary, line)],
          },
        ],
      },
      // A fence opens on the line before its code.
      { type: "code", lang: "yaml", value, position: on(line - 1) },
    ],
  };
}

function text(value: string, line: number): PhrasingContent {
  return { type: "text", value, position: on(line) };
}

function on(line: number): Nodes["position"] {
  return { start: { line, column: 1 }, end: { line, column: 1 } };
}

import { createRequire } from "node:module";
import type { Nodes, Root } from "mdast";
import type { Document } from "yaml";
import type { Plan } from "./model.ts";

const fields = ["title", "name", "description", "status", "date", "author", "owner"] as const;

/** The fields of the front matter that plandiff reads. Each is the author's text, not escaped. */
export type FrontMatter = { [Name in (typeof fields)[number]]?: string };

/**
 * Reads a plan's front matter. A list of names is joined with commas. If the YAML is invalid, each
 * field is read from its own line. `overview` stands in for a description, and `name` for a title
 * unless the plan opens with one.
 */
export function frontMatterOf({ tree }: Pick<Plan, "tree">): FrontMatter {
  const [first] = tree.children;
  if (first?.type !== "yaml") return {};
  const values = parseYaml(first.value)?.values;
  const read = (name: string): string =>
    asText(values ? values[name] : readLine(first.value, name));
  const frontMatter: FrontMatter = {};
  for (const name of fields) {
    const text = read(name) || (name === "description" ? read("overview") : "");
    if (text) frontMatter[name] = text;
  }
  const { name, ...others } = frontMatter;
  if (!name) return frontMatter;
  const heading = openingTitle(tree);
  const title = others.title ?? (heading ? plainText(heading) : name);
  if (title !== name) return frontMatter;
  return heading ? others : { ...others, title };
}

/** The `#` heading that follows the front matter, with nothing but comments and imports between. */
export function openingTitle(tree: Root): Nodes | undefined {
  const first = tree.children.find(
    ({ type }) => !["yaml", "mdxjsEsm", "mdxFlowExpression", "definition"].includes(type),
  );
  return first?.type === "heading" && first.depth === 1 ? first : undefined;
}

function plainText(node: Nodes): string {
  if ("children" in node) return node.children.map(plainText).join("");
  return "value" in node ? node.value : "";
}

/** A text, or a list of texts. Anything else gives "". */
export function asText(value: unknown): string {
  const items = [value].flat();
  return items.every((item) => typeof item === "string") ? items.join(", ").trim() : "";
}

/** Loaded on demand, since most commands never read the front matter. */
export function loadYaml(): typeof import("yaml") {
  return createRequire(import.meta.url)("yaml");
}

/** Returns nothing if the YAML is invalid. */
export function parseYaml(
  text: string,
): { document: Document; values: Record<string, unknown> } | undefined {
  try {
    // The failsafe schema keeps `title: 1.10` a string.
    const document = loadYaml().parseDocument(text, { schema: "failsafe", logLevel: "error" });
    return document.errors.length > 0 ? undefined : { document, values: document.toJS() ?? {} };
  } catch {
    return undefined;
  }
}

/**
 * Reads one field from invalid YAML. The usual cause is an unquoted colon, as in `title: Plan:
 * retries`.
 */
function readLine(yaml: string, name: string): unknown {
  const [line, value] = new RegExp(`^${name}: +(.+)`, "m").exec(yaml) ?? [];
  if (!line || !value) return undefined;
  const values = parseYaml(line)?.values;
  if (values) return values[name];
  return /^[[{"']/.test(value) ? undefined : value;
}

import { createRequire } from "node:module";
import type { Plan } from "./model.ts";

const fields = ["title", "description", "status", "date", "author", "owner"] as const;

/** The fields of the front matter that plandiff reads. Each is the author's text, not escaped. */
export type FrontMatter = { [Name in (typeof fields)[number]]?: string };

/**
 * Reads a plan's front matter. A list of names is joined with commas. If the YAML is invalid, each
 * field is read from its own line.
 */
export function frontMatterOf({ tree }: Pick<Plan, "tree">): FrontMatter {
  const [first] = tree.children;
  if (first?.type !== "yaml") return {};
  const values = parseYaml(first.value);
  const frontMatter: FrontMatter = {};
  for (const name of fields) {
    const value = values ? values[name] : readLine(first.value, name);
    const texts = [value].flat().filter((item) => typeof item === "string");
    const text = texts.join(", ").trim();
    if (text) frontMatter[name] = text;
  }
  return frontMatter;
}

/** Returns nothing if the YAML is invalid. */
function parseYaml(text: string): Record<string, unknown> | undefined {
  // Loaded on demand, since most commands never read the front matter.
  const { parse } = createRequire(import.meta.url)("yaml") as typeof import("yaml");
  try {
    // The failsafe schema keeps `title: 1.10` a string.
    return parse(text, { schema: "failsafe", logLevel: "error" }) ?? {};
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
  const values = parseYaml(line);
  if (values) return values[name];
  return /^[[{"']/.test(value) ? undefined : value;
}

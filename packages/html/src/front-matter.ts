import type { Root } from "mdast";
import { parseDocument } from "yaml";
import { printable } from "./printable.ts";

/** The fields of the front matter that the page shows. */
export interface FrontMatter {
  title?: string;
  description?: string;
}

/** Reads a plan's front matter. If the YAML is invalid, each field is read from its own line. */
export function readFrontMatter(tree: Root): FrontMatter {
  const [first] = tree.children;
  if (first?.type !== "yaml") return {};
  // The failsafe schema keeps `title: 1.10` a string.
  const document = parseDocument(first.value, { schema: "failsafe" });
  const field = (name: string): string | undefined => {
    const value = document.errors.length > 0 ? readLine(first.value, name) : document.get(name);
    return (typeof value === "string" && printable(value).trim()) || undefined;
  };
  return { title: field("title"), description: field("description") };
}

/**
 * Reads one field from invalid YAML. The usual cause is an unquoted colon, as in `title: Plan:
 * retries`.
 */
function readLine(yaml: string, name: string): unknown {
  const [line, value] = new RegExp(`^${name}: +(.+)`, "m").exec(yaml) ?? [];
  if (!line || !value) return undefined;
  const document = parseDocument(line, { schema: "failsafe" });
  if (document.errors.length === 0) return document.get(name);
  return /^[[{"']/.test(value) ? undefined : value;
}

import type { Root } from "mdast";
import { parseDocument } from "yaml";
import { printable } from "./printable.ts";

/** The fields of the front matter that the page shows. */
export interface FrontMatter {
  title?: string;
  description?: string;
}

/** Reads a plan's front matter. YAML that is broken counts as none. */
export function readFrontMatter(tree: Root): FrontMatter {
  const [first] = tree.children;
  if (first?.type !== "yaml") return {};
  // The failsafe schema keeps `title: 1.10` a string.
  const document = parseDocument(first.value, { schema: "failsafe" });
  if (document.errors.length > 0) return {};
  const field = (name: string): string | undefined => {
    const value = document.get(name);
    return (typeof value === "string" && printable(value).trim()) || undefined;
  };
  return { title: field("title"), description: field("description") };
}

import type { RootContent } from "mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { type Options, toMarkdown } from "mdast-util-to-markdown";
import { fence, paragraph } from "./nodes.ts";

const options: Options = {
  extensions: [gfmToMarkdown({ tablePipeAlign: false })],
  bullet: "-",
  resourceLink: true,
  // An HTML block runs to the next blank line, even in a tight list.
  join: [(left, right) => (left.type === "html" || right.type === "html" ? 1 : undefined)],
  unsafe: [{ character: "<" }, { character: "$" }, { character: "|" }].map((pattern) => ({
    ...pattern,
    inConstruct: "phrasing",
  })),
  handlers: {
    // A bare web address takes in the backslash that follows it, which would free the `<`.
    text: (node, _parent, state, info) => state.safe(node.value, info).replaceAll("\\<", "&lt;"),
  },
};

/** Writes nodes as GitHub Flavored Markdown that ends in a line break. */
export function stringify(children: RootContent[]): string {
  return toMarkdown({ type: "root", children }, options);
}

/** Escapes text, on one line, for any place in a paragraph, a heading, a list or a table cell. */
export function escapeMarkdown(value: string): string {
  return stringify([paragraph(value)]).trimEnd();
}

/** Puts text in a code fence that nothing in it can close. The result has no final line break. */
export function fenceMarkdown(code: string, language?: string): string {
  return stringify([fence(code.replace(/\n$/, ""), language)]).trimEnd();
}

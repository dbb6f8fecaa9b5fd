import type { Nodes } from "mdast";
import { type Document, report } from "../source/document.ts";
import { childrenOf, describeNode, isElement, isHtmlTag, placeOf } from "./nodes.ts";

/** The HTML tags that an author may use in a standalone page. */
export const pageTags: readonly string[] = `a abbr b blockquote br caption cite code dd del details
  div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q rp rt ruby s
  samp section small span strike strong sub summary sup table tbody td tfoot th thead tr tt u ul var
  wbr`.split(/\s+/);

/**
 * Tags that a standalone page removes together with their content. Other unknown tags are
 * unwrapped.
 */
export const strippedTags: readonly string[] = ["script", "style", "template"];

const advice: Record<string, string> = {
  svg: "Embed the drawing as an image with a `data:` URL, or link to it.",
  input: "For a checkbox, write a task list: `- [ ] text`.",
};

/** Warns about each outermost tag that a standalone page leaves out. */
export function checkPageTags(document: Document, tree: Nodes): void {
  const refused = new Set(document.problems.map((problem) => problem.place.start.offset));
  const visit = (node: Nodes): void => {
    if (!isElement(node) || !isHtmlTag(node) || pageTags.includes(node.name ?? "")) {
      for (const child of childrenOf(node)) visit(child);
      return;
    }
    const name = node.name ?? "";
    const span = placeOf(document.source, node);
    if (refused.has(span.start)) return;
    report(document, span, {
      rule: "dropped-tag",
      message: `Found ${describeNode(node)}, which a standalone page leaves out${strippedTags.includes(name) ? " with all that it holds" : ""}, expected Markdown or a tag for text, lists, tables or images`,
      hint: Object.hasOwn(advice, name)
        ? advice[name]
        : "Write it as Markdown, link to it, or build the plan in a site.",
    });
  };
  visit(tree);
}

import { proseOffset, searchableProse, surroundingsAt } from "@plandiff/comments/viewer";
import { shownTable } from "@plandiff/html/viewer";
import type { Anchor } from "../../../comments/protocol.ts";
import { elementAt, page } from "./page.ts";

export type ProseAnchor = Extract<Anchor, { type: "prose" }>;

/** Selects the smallest parts of the prose that can be picked whole. */
export const passage = "p, li, h1, h2, h3, h4, h5, h6, pre, td, th, dt, dd, summary";

/** Selects text that the page adds, and that the plan's source does not have. */
export const notProse =
  ".comment-slot, .markdown-alert-title, .plan-diagram summary, .plan-sketch figcaption, #footnote-label, [data-footnote-ref], [data-footnote-backref]";

/** The page's prose as the server searches it, and where in that text each node starts. */
export interface ProseText {
  text: string;
  parts: { node: Text; start: number }[];
}

export function readProse(): ProseText {
  const prose: ProseText = { text: "", parts: [] };
  const visit = (node: Node): void => {
    if (node instanceof Text) {
      prose.parts.push({ node, start: prose.text.length });
      prose.text += searchableProse(node.data);
    } else if (node instanceof Element && !node.matches(notProse)) {
      const isFigure = node.matches(".plandiff");
      (isFigure ? shownTable(node)?.querySelectorAll(".pd-prose") : node.childNodes)?.forEach(
        visit,
      );
    }
  };
  // In the source, a description comes before a title that is a heading. The page swaps the two.
  const first = page.prose.filter((element) => element.matches("[data-precedes-title]"));
  new Set([...first, ...page.prose]).forEach(visit);
  return prose;
}

/** The anchor of a new thread on the prose in a range, if it has any. */
export function anchorOfProse(range: Range): ProseAnchor | undefined {
  const { text, parts } = readProse();
  let at: number | undefined;
  let seen = "";
  let block: Element | null = null;
  for (const { node, start } of parts.filter((part) => range.intersectsNode(part.node))) {
    const from = node === range.startContainer ? range.startOffset : 0;
    const to = node === range.endContainer ? range.endOffset : node.length;
    at ??= start + searchableProse(node.data.slice(0, from)).length;
    const own = elementAt(node).closest(passage);
    seen += (own === block ? "" : " ") + node.data.slice(from, to);
    block = own;
  }
  const isCode = elementAt(range.commonAncestorContainer).closest("pre") !== null;
  const quote = (isCode ? seen : seen.replace(/\s+/g, " ")).trim();
  if (at === undefined || quote === "") return undefined;
  return { type: "prose", quote, ...surroundingsAt(text, searchableProse(quote), at) };
}

/** Finds an anchor's quote in the page. */
export function findProse(anchor: ProseAnchor, { text, parts }: ProseText): Range | undefined {
  const quote = searchableProse(anchor.quote);
  const at = proseOffset(text, anchor);
  if (at === undefined) return undefined;
  const pointAt = (offset: number): [Text, number] => {
    const { node, start } = parts.findLast((part) => part.start <= offset) as ProseText["parts"][0];
    return [node, [...node.data.matchAll(/\S/g)][offset - start]?.index ?? 0];
  };
  const [node, last] = pointAt(at + quote.length - 1);
  const range = new Range();
  range.setStart(...pointAt(at));
  range.setEnd(node, last + 1);
  return range;
}

import type { LineRange, Side } from "@plandiff/core";
import type { Nodes, PhrasingContent, RootContent } from "mdast";
import type { Annotation, Block, TextAnnotation } from "../model.ts";
import { type Document, report } from "../source/document.ts";
import type { Element } from "../source/element.ts";
import { readOpeningTag } from "../source/opening-tag.ts";
import { lastAtMost } from "../source/span.ts";
import {
  type Attribute,
  type AttributeRule,
  parseLineNumber,
  readAttributes,
} from "./attributes.ts";
import { childrenOf, describeNode, isElement, isHtmlTag, placeOf } from "./nodes.ts";
import { namesLinesByText, readTextAnnotation } from "./text-annotation.ts";

/** Runs of consecutive line numbers, in order and with both ends included. */
export interface LineRuns {
  starts: number[];
  ends: number[];
}

/**
 * The line numbers that an annotation may refer to, for each side of a diff or for a snippet. They
 * are `unknown` when an error in the fence makes them unclear.
 */
export type ShownLines =
  | { type: "diff"; lines: Record<Side, LineRuns> | "unknown" | "unnumbered" }
  | { type: "snippet"; lines: { new: LineRuns } | "unknown" };

const lines: AttributeRule = {
  type: "string",
  required: true,
  expected: "`N`, or `N-M` with N less than M, in positive numbers with no leading zeros or spaces",
  example: "8-9",
  accepts: (value) => parseLines(value) !== undefined,
  advise: adviseOnLines,
};
const side: AttributeRule = {
  type: "string",
  expected: "`old` or `new`",
  example: "old",
  accepts: (value) => value === "old" || value === "new",
};

/** The attributes of an `<Annotation>` in a diff. */
export const attributeRules = { lines, side };

/** Merges ranges, given as start and count, into runs. */
export function toLineRuns(ranges: readonly (readonly [start: number, count: number])[]): LineRuns {
  const runs: LineRuns = { starts: [], ends: [] };
  for (const [start, count] of ranges.toSorted((a, b) => a[0] - b[0])) {
    if (count === 0) continue;
    const previousEnd = runs.ends.at(-1);
    const end = start + (count - 1);
    if (previousEnd !== undefined && start - 1 <= previousEnd) {
      runs.ends[runs.ends.length - 1] = Math.max(previousEnd, end);
    } else {
      runs.starts.push(start);
      runs.ends.push(end);
    }
  }
  return runs;
}

/** Checks a block's annotations, and returns those that name lines by number and by text. */
export function readAnnotations(
  document: Document,
  elements: readonly Element[],
  shown: ShownLines,
): Pick<Block, "annotations" | "textAnnotations"> {
  const textAnnotations: TextAnnotation[] = [];
  const annotations = elements.flatMap((element): Annotation[] => {
    for (const child of element.children) checkContent(document, child);
    const tag = readOpeningTag(document.source, element);
    if (namesLinesByText(element)) {
      const sideRule = shown.type === "diff" ? side : undefined;
      textAnnotations.push(...readTextAnnotation(document, element, tag, sideRule));
      return [];
    }
    const attributes: { lines?: Attribute; side?: Attribute } = readAttributes<string>(
      document,
      element,
      tag,
      shown.type === "diff" ? attributeRules : { lines },
    );
    if (shown.lines === "unnumbered") {
      report(document, tag, {
        rule: "needs-hunk-header",
        message:
          "Found an annotation on a diff with no line numbers, expected an `@@` header to count from",
        hint: "Add a header, or let `plandiff verify --fix` find it.",
      });
    }

    const numbers = parseLines(attributes.lines?.value ?? "");
    if (!attributes.lines || !numbers || (attributes.side && !attributes.side.value)) return [];
    const range: LineRange = { side: attributes.side?.value === "old" ? "old" : "new", ...numbers };
    // Skip the range check if an unknown attribute may be a misspelt `side`.
    const allKnown = element.attributes.length === Object.keys(attributes).length;
    if (
      typeof shown.lines === "object" &&
      (allKnown || attributes.side || shown.type === "snippet")
    ) {
      checkRange(document, attributes.lines, range, shown.lines);
    }
    return [{ node: element, body: bodyOf(element), linesAttribute: attributes.lines, ...range }];
  });
  return { annotations, textAnnotations };
}

const inlineTypes =
  /^(?:text|inlineCode|emphasis|strong|delete|link|linkReference|image|mdxJsxTextElement)$/;

/** The content of a one-line annotation has no paragraph around it, so it gets one. */
function bodyOf({ children }: Element): RootContent[] {
  const isInline = children.some((node) => inlineTypes.test(node.type));
  return isInline ? [{ type: "paragraph", children: children as PhrasingContent[] }] : children;
}

function parseLines(value: string): { start: number; end: number } | undefined {
  const [first = "", last, ...more] = value.split("-");
  const start = parseLineNumber(first);
  const end = last === undefined ? start : parseLineNumber(last);
  if (start === undefined || end === undefined || more.length > 0) return undefined;
  return last === undefined || start < end ? { start, end } : undefined;
}

function adviseOnLines(value: string): string | undefined {
  if (/\d\s*[,;]\s*\d/.test(value)) {
    return "An annotation covers one run of lines. Write it as `N-M`, or give each run an `<Annotation>` of its own.";
  }
  const [, first, separator = "-", last = first] =
    /^\s*L?(\d+)(?:\s*(\p{Pd}|\u2212|\.{2,3}|:|to)\s*L?(\d+))?\s*$/u.exec(value) ?? [];
  const [start, end] = [Number(first), Number(last)];
  if (start === 0 || end === 0) return "Lines count from 1.";
  if (!Number.isSafeInteger(start) || !Number.isSafeInteger(end)) return undefined;
  const intended = `\`lines="${formatLines(Math.min(start, end), Math.max(start, end))}"\``;
  if (start === end) return `For one line, write ${intended}.`;
  if (start > end) return `The lower number comes first: ${intended}.`;
  return separator === "-"
    ? `Write ${intended}.`
    : `Join the numbers with a plain hyphen, not \`${separator}\`: ${intended}.`;
}

function covers(runs: LineRuns | undefined, { start, end }: LineRange): boolean {
  return runs !== undefined && end <= (runs.ends[lastAtMost(runs.starts, start)] ?? 0);
}

/** A range as the `lines` attribute writes it. */
export function formatLines(start: number, end: number): string {
  return start === end ? `${start}` : `${start}-${end}`;
}

function checkRange(
  document: Document,
  attribute: Attribute,
  range: LineRange,
  shown: Partial<Record<Side, LineRuns>>,
): void {
  const runs = shown[range.side];
  if (!runs || covers(runs, range)) return;
  const most = 12;
  const listed = runs.starts
    .slice(0, most)
    .map((start, index) => formatLines(start, runs.ends[index] ?? start));
  if (runs.starts.length > most) listed.push(`and ${runs.starts.length - most} more`);
  const other = range.side === "old" ? "new" : "old";
  const place = shown.old ? `the ${range.side} side` : "the snippet";
  report(document, attribute, {
    rule: "annotation-range",
    message: `Found \`lines="${formatLines(range.start, range.end)}"\`, expected lines that ${place} shows: ${listed.join(", ") || "it shows none"}`,
    hint: covers(shown[other], range)
      ? `The ${other} side shows them: did you mean \`side="${other}"\`?`
      : `Annotations use the file's line numbers${shown.old ? "" : ", counted from `startLine`"}.`,
  });
}

/**
 * Names a node that an annotation may not contain. This is a denylist, because hosts add node
 * types.
 */
function describeIfForbidden(node: Nodes): string | undefined {
  if (node.type === "heading" || (isElement(node) && /^h[1-6]$/.test(node.name ?? "")))
    return "a heading";
  if (node.type === "footnoteReference" || node.type === "footnoteDefinition") return "a footnote";
  // What a footnote becomes in a host without GFM.
  if (
    (node.type === "linkReference" || node.type === "definition") &&
    node.identifier.startsWith("^")
  ) {
    return "a footnote";
  }
  return isElement(node) && !isHtmlTag(node) ? `the component ${describeNode(node)}` : undefined;
}

function checkContent(document: Document, node: Nodes): void {
  const kind = describeIfForbidden(node);
  if (kind) {
    report(document, placeOf(document.source, node), {
      rule: "annotation-content",
      message: `Found ${kind} in an annotation, expected paragraphs, lists, inline formatting, links or plain fences`,
      hint:
        kind === "a heading"
          ? "Use bold text for a title."
          : "Move it to the prose around the diff.",
    });
    return;
  }
  for (const child of childrenOf(node)) checkContent(document, child);
}

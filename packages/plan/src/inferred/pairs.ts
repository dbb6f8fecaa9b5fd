import type { Code } from "mdast";
import type { Span } from "../source/span.ts";
import { codeOf, type LabelledPart } from "./labels.ts";
import { readPath } from "./read-label.ts";

/** Some lines that a plan quotes, and those that are to take their place. */
export interface Pair {
  before: string[];
  after: string[];
}

/** One or two fences that show changes to a file as pairs. */
export interface Replacement {
  path: string;
  pairs: Pair[];
  /** The fence that has the first half. */
  first: Span;
  /** The fence that a diff would replace, and the text above it that the diff makes needless. */
  last: Span;
  needless: Span[];
}

const remark = "(?: (?:code|version|implementation))?(?: ?\\(lines? [\\d\\s,–-]+\\))?:?$";
const onlyBefore = new RegExp(
  `^(?:before|old|current|existing|original|find|replace(?: this)?|change(?: from)?|from)${remark}`,
  "i",
);
const onlyAfter = new RegExp(
  `^(?:after|new|updated|(?:replace )?with(?: this)?|(?:change )?to|becomes)${remark}`,
  "i",
);
const saysBefore =
  /^(?:before|old|current(?:ly)?|existing|original)\b|\b(?:replace|change|find|from)\b/i;
/** "After line 3, add" and "Replace `other()` with" do not speak of the fence above. */
const saysAfter =
  /^(?:(?:after(?: change)?|new(?: code)?|updated|becomes|to)(?: ?\([^()]*\))?:?$|with\b.*:$|(?:replace|change)(?: it| this| that)? (?:with|to):?$)/i;
const inserts = /\b(?:add|insert|append)\b/i;
const comment = /^\s*(?:\/\/|#|--|\/\*|<!--)\s*(.*?)\s*(?:\*\/|-->)?$/;
const searchAndReplace = /^[<-]{5,9} SEARCH\n(.*?)^={5,9}\n(.*?)^[>+]{5,9} REPLACE\n/gms;

/** Finds each before and after, and each SEARCH and REPLACE, whose file is named. */
export function replacementsIn(parts: readonly LabelledPart[]): Replacement[] {
  return parts.flatMap((part, index) => inOneFence(part) ?? inTwoFences(parts, index) ?? []);
}

function inOneFence(part: LabelledPart): Replacement | undefined {
  const code = codeOf(part);
  if (!code) return undefined;
  const lines = linesOf(code);
  const ownPath = readPath(lines[0] ?? "")?.path;
  const path = ownPath ?? part.under?.path;
  const body = lines.slice(ownPath ? 1 : 0);
  const pairs = searchPairs(body) ?? (part.type === "fence" ? commentedPairs(body) : undefined);
  return path && pairs
    ? { path, pairs, first: part.span, last: part.span, needless: [] }
    : undefined;
}

function searchPairs(lines: string[]): Pair[] | undefined {
  const text = `${lines.join("\n")}\n`;
  const pairs = [...text.matchAll(searchAndReplace)].map(([, before = "", after = ""]) => ({
    before: before.split("\n").slice(0, -1),
    after: after.split("\n").slice(0, -1),
  }));
  return pairs.length > 0 && text.replace(searchAndReplace, "").trim() === "" ? pairs : undefined;
}

/** A fence in which comments such as `// Before` and `// After` take turns. */
function commentedPairs(lines: string[]): Pair[] | undefined {
  const halves: string[][] = [];
  for (const line of lines) {
    const [next, other] =
      halves.length % 2 === 0 ? [onlyBefore, onlyAfter] : [onlyAfter, onlyBefore];
    if (isComment(line, next)) halves.push([]);
    else if (halves.length === 0 || isComment(line, other)) return undefined;
    else halves.at(-1)?.push(line);
  }
  if (halves.length === 0 || halves.length % 2 === 1) return undefined;
  return halves.flatMap((before, at) =>
    at % 2 === 0 ? { before: trimmed(before), after: trimmed(halves[at + 1] ?? []) } : [],
  );
}

function inTwoFences(parts: readonly LabelledPart[], index: number): Replacement | undefined {
  const [lead, first, link, last] = [-1, 0, 1, 2].map((offset) => parts[index + offset]);
  if (first?.type !== "fence" || last?.type !== "fence" || !first.under) return undefined;
  if (!lead || !("text" in lead) || !link || !("text" in link)) return undefined;
  const isPair =
    saysBefore.test(lead.text) &&
    !/\b(?:with|to):?$/i.test(lead.text) &&
    !inserts.test(lead.text.replace(/^.*\b(?=replace|change)/i, "")) &&
    (saysAfter.test(link.text) || onlyAfter.test(link.text));
  if (!isPair || last.under?.path !== first.under.path) return undefined;
  const half = (code: Code, marker: RegExp): string[] =>
    trimmed(linesOf(code).filter((line, at) => at > 0 || !isComment(line, marker)));
  const isOwnLine = (part: LabelledPart): boolean => part.type === "line" && !part.startsItem;
  // Each span runs up to the next part, which then takes its place and its indentation.
  const needless = [
    isOwnLine(lead) &&
      onlyBefore.test(lead.text) && { start: lead.span.start, end: first.span.start },
    { start: first.span.start, end: link.span.start },
    isOwnLine(link) &&
      onlyAfter.test(link.text) && { start: link.span.start, end: last.span.start },
  ].filter((span) => span !== false);
  if (!isOwnLine(link) || first.depth !== last.depth) return undefined;
  const pair = { before: half(first.node, onlyBefore), after: half(last.node, onlyAfter) };
  return { path: first.under.path, pairs: [pair], first: first.span, last: last.span, needless };
}

function isComment(line: string, words: RegExp): boolean {
  return line.length < 80 && words.test(comment.exec(line)?.[1] ?? "");
}

function linesOf({ value }: Code): string[] {
  return value.split(/\r?\n/);
}

function trimmed(lines: string[]): string[] {
  const hasText = (line: string): boolean => line.trim() !== "";
  return lines.slice(lines.findIndex(hasText), lines.findLastIndex(hasText) + 1);
}

import { type Problem, revealHidden } from "@plandiff/core";
import type { ShownProblem } from "./plan-state.ts";

const longestPart = 80;

/** Gives the function that makes a problem of this source ready for the page. */
export function problemsOf(source: string): (problem: Problem) => ShownProblem {
  const lines = source.split(/\r\n?|\n/);
  return ({ rule, severity, message, hint, place }) => {
    const { line, column } = place.start;
    return { rule, severity, line, column, message, hint, excerpt: excerpt(lines, place) };
  };
}

function excerpt(lines: string[], { start, end }: Problem["place"]): ShownProblem["excerpt"] {
  const line = lines[start.line - 1];
  if (!line) return undefined;
  const from = start.column - 1;
  const to = end.line === start.line ? end.column - 1 : line.length;
  return {
    before: cut(line.slice(0, from), "start"),
    marked: cut(line.slice(from, to), "end"),
    after: cut(line.slice(to), "end"),
  };
}

function cut(text: string, side: "start" | "end"): string {
  if (text.length <= longestPart) return revealHidden(text);
  return side === "start"
    ? `…${revealHidden(text.slice(-longestPart).replace(/^[\udc00-\udfff]/, ""))}`
    : `${revealHidden(text.slice(0, longestPart).replace(/[\ud800-\udbff]$/, ""))}…`;
}

import { stripVTControlCharacters } from "node:util";
import { revealHidden } from "@plandiff/core";

/** Text of at most some length, which ends in an ellipsis if it was longer. */
export function cut(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** The end of what an agent has said about a failure, on one line that is safe to show. */
export function lastWords(text: string): string {
  const lines = stripVTControlCharacters(text.trimEnd().slice(-4000))
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  // A parser of arguments says what is wrong first, and then how to get help.
  const line = lines.findLast((each) => /^error\b/i.test(each)) ?? lines.at(-1) ?? "";
  return cut(revealHidden(line), 300);
}

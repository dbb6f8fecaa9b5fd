import { tokenKinds } from "@plandiff/core";
import { tokenize } from "./tokenizer.ts";

type Delimiters = readonly [open: string, close: string];

const blockComments: Delimiters[] = [
  ["/*", "*/"],
  ["<!--", "-->"],
  ["(*", "*)"],
  ["{-", "-}"],
  ["<#", "#>"],
  ["--[[", "]]"],
];
const docstring = '"""';
const comment = tokenKinds.indexOf("comment");
const commentsByLanguage = new Map<string, Delimiters[]>();

/**
 * Finds a language's block comment delimiters by trying each on the tokenizer, which avoids a
 * table.
 */
function commentsOf(language: string): Delimiters[] {
  let known = commentsByLanguage.get(language);
  if (!known) {
    known = blockComments.filter(
      ([open, close]) => tokenize([open, "x", close], language)[1]?.[1] === comment,
    );
    commentsByLanguage.set(language, known);
  }
  return known;
}

/**
 * Guesses whether lines cut from the middle of a file begin inside a block comment or a docstring,
 * and returns the text that would have opened it.
 */
export function guessOpenComment(lines: readonly string[], language: string): string | undefined {
  if (language === "py" || language === "python")
    return closesDocstring(lines) ? docstring : undefined;
  return commentsOf(language).find(
    (delimiters) =>
      closesBeforeOpening(lines, delimiters) || (delimiters[0] === "/*" && isAllStars(lines)),
  )?.[0];
}

function closesBeforeOpening(lines: readonly string[], [open, close]: Delimiters): boolean {
  for (const line of lines) {
    const opens = line.indexOf(open);
    const closes = line.indexOf(close);
    if (closes >= 0 && (opens < 0 || closes < opens) && isCommentEnd(line, closes, close))
      return true;
    if (opens >= 0 && !/^\s*\*/.test(line)) return false;
  }
  return false;
}

/** Tells the end of a comment from the same characters in a glob, a regular expression or a string. */
function isCommentEnd(line: string, at: number, close: string): boolean {
  const before = line.slice(0, at);
  if (!/^(?:\s|\}|$)/.test(line.slice(at + close.length))) return false;
  if (/^\s*(?:\*|$)/.test(before)) return true;
  if (close === "]]" || /(?:^|\s)\/\//.test(before)) return false;
  return before.split('"').length % 2 === 1 && (/\s$/.test(before) || !/[/'`]/.test(before));
}

function isAllStars(lines: readonly string[]): boolean {
  return (
    lines.some((line) => line.trim() !== "") &&
    lines.every((line) => /^\s*(?:\*(?: (?!\{)|$)|$)/.test(line))
  );
}

/** The first `"""` closes if nothing follows it and no `:`, `=` or `(` leads up to it. */
function closesDocstring(lines: readonly string[]): boolean {
  const index = lines.findIndex((line) => line.includes(docstring));
  const [before = "", after, ...more] = lines[index]?.split(docstring) ?? [];
  if (after?.trim() !== "" || more.length > 0) return false;
  const lead = before.trim() || lines.slice(0, index).findLast((line) => line.trim() !== "");
  if (lead === undefined)
    return /^\s*(?:$|(?:return|def|class|if|for|import)\b|\S+ = )/.test(lines[index + 1] ?? "");
  return !/(?:[:=(,]|\b(?:[rfb]|return))\s*$/.test(lead);
}

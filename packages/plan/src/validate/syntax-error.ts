import { type Problem, quote, revealHidden } from "@plandiff/core";
import { createDocument, problemAt } from "../source/document.ts";
import { lineEnd, lineStart, offsetOf, type Span } from "../source/span.ts";
import { nestingTooDeep } from "./limits.ts";
import { componentNames } from "./nodes.ts";

interface Explanation extends Span {
  message: string;
  hint: string;
}

/**
 * Turns an MDX parser's error into a problem, and rewrites the messages that would mislead an
 * author.
 */
export function explainSyntaxError(source: string, error: unknown): Problem {
  if (error instanceof RangeError) return nestingTooDeep();
  const {
    message = String(error),
    line,
    column,
  } = error as { message?: string; line?: number; column?: number };
  // For an unclosed tag, MDX has a position only in the text of its message.
  const [, name, tagLine = 1, tagColumn = 1] =
    /`<([^`]*)>` \((\d+):(\d+)-\d+:\d+\)/.exec(message) ?? [];
  const at = offsetOf(source, Number(line ?? tagLine), Number(column ?? tagColumn));

  let explained: Explanation | undefined;
  if (name !== undefined) {
    explained = unclosedTag(source, name, offsetOf(source, Number(tagLine), Number(tagColumn)));
  } else if (message.startsWith("Could not parse expression")) {
    explained = badExpression(source, at);
  } else if (message.startsWith("Could not parse import/exports")) {
    explained = badModuleCode(source, at);
  }
  const { start, end, ...words } = explained ?? {
    start: at,
    end: lineEnd(source, at),
    message: revealHidden(message),
    hint: /closing tag/.test(message)
      ? "Close every tag and every fence, and give the tags around a fence lines of their own."
      : "In prose, write a literal `<` or `{` as `\\<` or `\\{`, or as inline code.",
  };
  return problemAt(createDocument(source), { start, end }, { rule: "mdx-syntax", ...words });
}

/** The span from `start` through the next `closer`, or to the end of the line. */
function spanThrough(source: string, start: number, closer: string): Span {
  const line = source.slice(start, lineEnd(source, start));
  return { start, end: start + (line.indexOf(closer) + 1 || line.length) };
}

function unclosedTag(source: string, name: string, start: number): Explanation | undefined {
  // Keep MDX's message if the tag is probably not meant as text: a plandiff component whose closing
  // tag ended up inside a fence, or a tag that is closed later.
  if (componentNames.includes(name) || source.includes(`</${name}>`, start)) return undefined;
  const span = spanThrough(source, start, ">");
  const tag = source.slice(span.start, span.end);
  const word = /[\w$.]*$/.exec(source.slice(Math.max(0, start - 40), start))?.[0] ?? "";
  let hint = `If it is text, write it as inline code: ${quote(word + tag)}.`;
  if (/^(?:br|hr|img|input|source|wbr)$/.test(name)) {
    hint = `In MDX an empty tag closes itself: ${quote(`${tag.replace(/>$/, "")} />`)}.`;
  } else if (!word) {
    hint += ` If it is a tag, close it with ${quote(`</${name}>`)}.`;
  }
  return {
    ...span,
    message: `Found ${quote(tag)}, which MDX reads as a tag, expected a closing tag for it`,
    hint,
  };
}

function badExpression(source: string, at: number): Explanation | undefined {
  const start = openBrace(source, at);
  if (start === undefined) return undefined;
  const span = spanThrough(source, start, "}");
  return {
    ...span,
    message: `Found ${quote(source.slice(span.start, span.end))}, which MDX reads as code, expected a JavaScript expression between the braces`,
    hint: /<\w[^<>]*=$/.test(source.slice(Math.max(0, start - 400), start))
      ? "Write the attribute's value in quotes."
      : "If it is text, write it as inline code, or write the brace as `\\{`.",
  };
}

/** The nearest `{` before `at` that is still open there. */
function openBrace(source: string, at: number): number | undefined {
  for (let index = at - 1, depth = 0; index >= 0; index--) {
    if (source[index] === "}") depth++;
    if (source[index] === "{" && depth-- === 0) return index;
  }
  return source[at] === "{" ? at : undefined;
}

function badModuleCode(source: string, at: number): Explanation {
  const start = lineStart(source, at);
  const end = lineEnd(source, at);
  return {
    start,
    end,
    message: `Found ${quote(source.slice(start, end))} in what MDX reads as an import or export, expected JavaScript`,
    hint: "A paragraph that starts with `import` or `export` is code up to the next empty line. If it is text, start it with another word.",
  };
}

import type { Element } from "./element.ts";
import { lineEnd, type Span, spanOf } from "./span.ts";

/** Where an element's opening tag is, and each of its attributes in turn. */
export interface OpeningTag extends Span {
  attributes: Span[];
}

// A tag that runs over several lines of a block quote has the quote's marks inside it.
const gap = /(?:[\r\n][ \t>]*|\s)*/y;
const name = /[^\s=/>{"']*/y;
const quotedValue = /"[^"]*"|'[^']*'/y;
const expressionToken =
  /[{}]|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`|\/\*.*?\*\//gs;

/** Finds the attributes in the source, because not every parser gives them a position. */
export function readOpeningTag(source: string, element: Element): OpeningTag {
  const { start, end: elementEnd } = spanOf(element);
  const fence = element.data?.markdownFence;
  if (fence) return { start, end: lineEnd(source, start), attributes: fence.attributes };
  const skip = (pattern: RegExp, from: number): number => {
    pattern.lastIndex = from;
    return pattern.test(source) ? pattern.lastIndex : from;
  };

  let at = Math.min(skip(name, start + 1), elementEnd);
  const attributes = element.attributes.map((attribute): Span => {
    const from = Math.min(skip(gap, at), elementEnd);
    at = skip(name, from);
    if (attribute.type === "mdxJsxAttribute" && attribute.value != null) {
      at = skip(gap, skip(gap, at) + 1);
    }
    if (typeof attribute.value === "string" && attribute.type === "mdxJsxAttribute")
      at = skip(quotedValue, at);
    else if (attribute.value != null) at = expressionEnd(source, at);
    at = Math.min(at, elementEnd);
    return { start: from, end: at };
  });
  const close = source.indexOf(">", at);
  return { start, end: close < 0 ? elementEnd : Math.min(close + 1, elementEnd), attributes };
}

function expressionEnd(source: string, start: number): number {
  expressionToken.lastIndex = start;
  let depth = 0;
  for (let match = expressionToken.exec(source); match; match = expressionToken.exec(source)) {
    if (match[0] === "{") depth++;
    if (match[0] === "}" && --depth === 0) return expressionToken.lastIndex;
  }
  return source.length;
}

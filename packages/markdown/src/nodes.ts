import { revealHidden } from "@plandiff/core";
import type { Code, Html, Paragraph, PhrasingContent, Text } from "mdast";

/** Text on one line, so that no part of it can start a block. */
export function text(value: string): Text {
  return { type: "text", value: revealHidden(value.replace(/[ \t]*[\r\n]\s*/g, " ")) };
}

/** Markup that is written as it is. It must never hold an author's text. */
export function html(value: string): Html {
  return { type: "html", value };
}

/** A paragraph. A string child is text. */
export function paragraph(...children: (PhrasingContent | string)[]): Paragraph {
  return {
    type: "paragraph",
    children: children.map((child) => (typeof child === "string" ? text(child) : child)),
  };
}

/**
 * Inline code. Parsers disagree on where some code spans end, so code that would be markup outside
 * one is written as escaped text.
 */
export function inlineCode(code: string): PhrasingContent[] {
  const content = text(code);
  if (!content.value) return [];
  return /[<`]|\\\|/.test(content.value)
    ? [html("<code>"), content, html("</code>")]
    : [{ type: "inlineCode", value: content.value }];
}

/** Front matter and notes hold no Markdown, but authors put names between backticks all the same. */
export function textWithCode(value: string): PhrasingContent[] {
  return value
    .split(/`([^`]+)`/)
    .flatMap((part, index) => (index % 2 ? inlineCode(part) : [text(part)]));
}

/** A code fence that nothing in its body can close. */
export function fence(code: string, language = ""): Code {
  // cmark-gfm lets 255 backticks close any fence, however long its opening is.
  const value = revealHidden(code).replace(/`{255,}/g, (run) => `<${run.length} backticks>`);
  return { type: "code", lang: /^[\w+#.-]+$/.test(language) ? language : null, value };
}

/** A fence that GitHub shows as code, but never in the colours of a diff or as typeset text. */
export function plainFence(code: string, language = ""): Code {
  return fence(code, /diff|patch|^(?:math|suggestion)$/i.test(language) ? "" : language);
}

import { type DiffLine, plural } from "@plandiff/core";
import { maxDiffLines } from "@plandiff/diff";
import type { BlockContent, SnippetBlock } from "../model.ts";
import { type Document, report } from "../source/document.ts";
import type { Element } from "../source/element.ts";
import { readFenceBody } from "../source/fence-body.ts";
import type { OpeningTag } from "../source/opening-tag.ts";
import { readAnnotations, toLineRuns } from "./annotations.ts";
import { fileRule, parseLineNumber, readAttributes } from "./attributes.ts";
import type { Children } from "./children.ts";
import { openingLine } from "./code-diff.ts";
import { checkHiddenCharacters, checkPadding } from "./diff-warnings.ts";
import { readSnippetOptions } from "./snippet-options.ts";

/** The attributes of a `<CodeSnippet>`. */
export const attributeRules = {
  file: fileRule,
  startLine: {
    type: "string",
    expected: "a positive number with no leading zeros or spaces",
    example: "12",
    accepts: (value: string): boolean => parseLineNumber(value) !== undefined,
  },
  showLineNumbers: { type: "flag" },
} as const;

/** Checks a `<CodeSnippet>`. The result is complete only if no error was reported. */
export function readCodeSnippet(
  document: Document,
  element: Element,
  tag: OpeningTag,
  { code, annotations: elements }: Children,
): BlockContent<SnippetBlock> | undefined {
  const attributes = readAttributes(document, element, tag, attributeRules);
  const startLine = attributes.startLine ? parseLineNumber(attributes.startLine.value ?? "") : 1;
  const fence = code && readFenceBody(document.source, code);
  const texts = fence?.text.split("\n").slice(0, -1) ?? [];

  const before = document.problems.length;
  if (code && fence?.text.trim() === "") {
    report(document, openingLine(document.source, code), {
      rule: "empty-diff",
      message: "Found an empty fence, expected at least one line of code",
    });
  } else if (code && texts.length > maxDiffLines) {
    report(document, openingLine(document.source, code), {
      rule: "limit",
      message: `Found a snippet of ${texts.length} lines, expected at most ${maxDiffLines}`,
    });
  } else if (
    attributes.startLine &&
    startLine &&
    texts.length - 1 > Number.MAX_SAFE_INTEGER - startLine
  ) {
    report(document, attributes.startLine, {
      rule: "invalid-attribute",
      message: `Found ${plural(texts.length, "line")} from line ${startLine}, expected the last to be at most ${Number.MAX_SAFE_INTEGER}`,
    });
  }
  if (!code || !fence || !startLine || document.problems.length > before) {
    readAnnotations(document, elements, { type: "snippet", lines: "unknown" });
    return undefined;
  }

  checkHiddenCharacters(document, fence);
  checkPadding(document, openingLine(document.source, code), fence);
  const shown = { new: toLineRuns([[startLine, texts.length]]) };
  const annotations = readAnnotations(document, elements, { type: "snippet", lines: shown });
  return {
    type: "snippet",
    node: element,
    fence,
    file: attributes.file?.value,
    // Line marks may touch the language, as in `ts{2}`.
    language: code.lang?.replace(/\{.*/, "") || undefined,
    marks: readSnippetOptions(document, fence, texts.length),
    startLine,
    startLineAttribute: attributes.startLine,
    showLineNumbers: attributes.showLineNumbers !== undefined || elements.length > 0,
    ...annotations,
    lines: texts.map((text, index): DiffLine => {
      const newLine = startLine + index;
      return text.endsWith("\r")
        ? { kind: "context", text: text.slice(0, -1), newLine, cr: true }
        : { kind: "context", text, newLine };
    }),
  };
}

import { stripVTControlCharacters } from "node:util";
import { type Hunk, type Problem, quote, type Rule, type Side } from "@plandiff/core";
import { parseDiff, type ReadFile, readDiff } from "@plandiff/diff";
import type { Code } from "mdast";
import type { BlockContent, DiffBlock } from "../model.ts";
import { type Document, report } from "../source/document.ts";
import type { Element } from "../source/element.ts";
import { type FenceBody, readFenceBody, reportInFence } from "../source/fence-body.ts";
import type { OpeningTag } from "../source/opening-tag.ts";
import { lineEnd, type Span, spanOf } from "../source/span.ts";
import { type LineRuns, readAnnotations, type ShownLines, toLineRuns } from "./annotations.ts";
import { fileRule, readAttributes } from "./attributes.ts";
import type { Children } from "./children.ts";
import {
  checkFileMatch,
  checkHiddenCharacters,
  checkIdenticalLines,
  checkPadding,
} from "./diff-warnings.ts";
import { splitFence } from "./split-fence.ts";

/** The attributes of a `<CodeDiff>`. */
export const attributeRules = {
  file: { ...fileRule, required: true },
  showLineNumbers: { type: "flag" },
  showLineCounts: { type: "flag" },
} as const;

/** A fence in Markdown need not name a file. */
const fenceRules = { ...attributeRules, file: fileRule };

/** Errors that leave a diff's line ranges clear enough to check its annotations. */
const rulesThatKeepLineRanges: Rule[] = [
  "diff-line",
  "hunk-count",
  "hunk-order",
  "commit-header",
  "terminal-colors",
];

/** Checks a `<CodeDiff>`. The result is complete only if no error was reported. */
export function readCodeDiff(
  document: Document,
  element: Element,
  tag: OpeningTag,
  { code, annotations: elements }: Children,
): BlockContent<DiffBlock> | undefined {
  const isMarkdown = element.data?.markdownFence !== undefined;
  const attributes = readAttributes(
    document,
    element,
    tag,
    isMarkdown ? fenceRules : attributeRules,
  );
  const fence = code && readFenceBody(document.source, code);
  const { file: parsed, problems = [] } =
    code && fence ? readFence(document, code, fence, isMarkdown) : {};
  const shown = shownLines(parsed, problems);
  const annotations = readAnnotations(document, elements, shown);

  if (attributes.showLineNumbers && shown.lines === "unnumbered" && parsed?.diff.hunks.length) {
    report(document, attributes.showLineNumbers, {
      rule: "needs-hunk-header",
      message:
        "Found `showLineNumbers` on a diff with no line numbers, expected an `@@` header to count from",
      hint: "Add a header, let `plandiff verify --fix` find it, or remove the attribute.",
    });
  }
  if (!code || !fence || !parsed) return undefined;
  checkPadding(document, openingLine(document.source, code), fence);
  checkHiddenCharacters(document, fence);
  if (attributes.file) checkFileMatch(document, attributes.file, parsed.diff);
  if (problems.length === 0) checkIdenticalLines(document, fence, parsed);

  return {
    type: "diff",
    node: element,
    fence,
    file: attributes.file?.value ?? "",
    showLineNumbers: attributes.showLineNumbers !== undefined,
    showLineCounts: attributes.showLineCounts !== undefined,
    ...annotations,
    ...parsed,
  };
}

/** The line that opens a fence. */
export function openingLine(source: string, code: Code): Span {
  const { start, end } = spanOf(code);
  return { start, end: Math.min(end, lineEnd(source, start)) };
}

function readFence(
  document: Document,
  code: Code,
  fence: FenceBody,
  isMarkdown: boolean,
): { file?: ReadFile; problems?: Problem[] } {
  const opening = openingLine(document.source, code);
  const result = readDiff(fence.text);
  if (code.lang?.toLowerCase() !== "diff") {
    const isDiff = looksLikeDiff(stripVTControlCharacters(fence.text));
    const [, marks = "", language = ""] =
      /^([`~]+\s*)(\S*)/.exec(document.source.slice(opening.start, opening.end)) ?? [];
    const start = opening.start + marks.length;
    report(document, opening, {
      rule: "fence-language",
      message: `Found a fence ${code.lang ? `in ${quote(code.lang)}` : "with no language"}, expected \`diff\``,
      hint: isDiff
        ? "The colours follow `file`, not the fence."
        : "To show code that does not change, use `<CodeSnippet>`.",
      ...(isDiff && { edits: [{ start, end: start + language.length, text: "diff" }] }),
    });
    if (!isDiff) return {};
  }
  if (result.problems.length > 0 && !isMarkdown && reportUnclosed(document, fence)) return {};
  for (const { place, severity: _, ...finding } of result.problems) {
    if (finding.rule === "empty-diff" || finding.rule === "limit")
      report(document, opening, finding);
    else reportInFence(document, fence, place.start.line, finding);
    // If the opening line names one file, it cannot open the fences of the others.
    if (
      finding.rule === "multi-file" &&
      isMarkdown &&
      !/(?:file|title)\s*=/.test(code.meta ?? "")
    ) {
      (document.problems.at(-1) as Problem).edits = splitFence(document.source, fence);
    }
  }
  return result;
}

/** Reports an unclosed fence once, in place of an error for each line up to the next fence. */
function reportUnclosed(document: Document, fence: FenceBody): boolean {
  const lines = fence.text.split("\n");
  const closingTag = lines.findIndex((line) => line.trimEnd() === "</CodeDiff>");
  if (closingTag < 0) return false;
  const index = lines.findIndex((line, at) => at === closingTag || line.startsWith("<Annotation"));
  reportInFence(document, fence, index + 1, {
    rule: "diff-line",
    message: `Found ${quote(lines[index]?.trimEnd() ?? "")} inside the fence, expected the fence to close before it`,
    hint: "End the diff with the same run of backticks or tildes that opens it.",
  });
  return true;
}

/** A Markdown or YAML list also parses as removed lines, so a headerless diff needs both signs. */
function looksLikeDiff(text: string): boolean {
  if (/^(?:@@ -\d|diff --git )/m.test(text)) return true;
  const result = parseDiff(text);
  return result.ok && result.diff.added > 0 && result.diff.removed > 0;
}

function shownLines(parsed: ReadFile | undefined, problems: readonly Problem[]): ShownLines {
  if (!parsed || problems.some(({ rule }) => !rulesThatKeepLineRanges.includes(rule))) {
    return { type: "diff", lines: "unknown" };
  }
  const { hunks } = parsed.diff;
  if (!hunks.some((hunk) => hunk.header)) {
    return { type: "diff", lines: problems.length > 0 ? "unknown" : "unnumbered" };
  }
  const runs = (side: Side): LineRuns =>
    toLineRuns(hunks.map((hunk) => sideRange(hunk, side, problems.length > 0)));
  return { type: "diff", lines: { old: runs("old"), new: runs("new") } };
}

/** When the header and the lines may disagree, a line that either of them shows counts as shown. */
function sideRange({ header, lines }: Hunk, side: Side, mayDisagree: boolean): [number, number] {
  const [start = 0, declared = 0] =
    side === "old" ? [header?.oldStart, header?.oldCount] : [header?.newStart, header?.newCount];
  const actual = mayDisagree ? lines.filter((line) => line[`${side}Line`] !== undefined).length : 0;
  return [start, Math.max(declared, actual)];
}

import { readDiff } from "@plandiff/diff";
import type { Code, Nodes } from "mdast";
import { readFenceBody } from "./fence-body.ts";
import { lineEnd, type Span, spanOf } from "./span.ts";

/** A word after a fence's language, such as `file="a.ts"` or `showLineNumbers`. */
export interface FenceAttribute extends Span {
  name: string;
  value?: string;
}

/** GitHub's names for the language, also with a suffix as in `diff-ts`. */
export const diffLanguage = /^(?:u?diff|patch)\b/i;

const attribute = /([^\s="']+)(?:[ \t]*=[ \t]*(?:"([^"]*)"|'([^']*)'|“([^”]*)”|(\S*)))?/g;

/** Whether a node is a fence in the language of diffs. */
export function isDiffFence(node: Nodes): node is Code {
  return node.type === "code" && diffLanguage.test(node.lang ?? "");
}

/** Whether a fence is in the language of lists. */
export function isListFence({ lang }: Code): boolean {
  return lang?.toLowerCase() === "files";
}

/** Whether a node is a fence that is part of the plan in Markdown: a diff or a list. */
export function isPlanFence(node: Nodes): node is Code {
  return node.type === "code" && (isListFence(node) || isDiffFence(node));
}

/** Reads the attributes on a fence's opening line. `code.meta` has no positions. */
export function fenceAttributes(source: string, code: Code): FenceAttribute[] {
  const { start } = spanOf(code);
  const line = source.slice(start, lineEnd(source, start));
  const [, ...afterLanguage] = line.replace(/^[`~]+/, blank).matchAll(attribute);
  return afterLanguage.map(({ 0: text, 1: name = "", index, ...groups }) => ({
    name,
    value: decodeReferences(groups[2] ?? groups[3] ?? groups[4] ?? groups[5]),
    start: start + index,
    end: start + index + text.length,
  }));
}

/** The file that a diff fence names: by `file`, by `title`, or by its own header lines. */
export function namedFile(source: string, code: Code): FenceAttribute | undefined {
  const attributes = fenceAttributes(source, code);
  const file = attributes.find(({ name }) => name === "file");
  if (file) return file;

  const diff = readDiff(readFenceBody(source, code).text).file?.diff;
  const inHeader = diff?.newPath ?? diff?.oldPath;
  const title = attributes.find(({ name }) => name === "title");
  // A title may also be a caption, such as "Retry on failure".
  const pathPattern = inHeader ? /^\S*[./]\S+$/ : /^\S+$|\.\w+$/;
  if (title?.value && pathPattern.test(title.value)) return { ...title, name: "file" };
  const { start } = spanOf(code);
  const end = lineEnd(source, start);
  return inHeader ? { name: "file", value: inHeader, start, end } : undefined;
}

function blank(text: string): string {
  return " ".repeat(text.length);
}

/** A numeric character reference is the only way to write a quote or a backtick in a value. */
function decodeReferences(value: string | undefined): string | undefined {
  return value?.replace(/&#(\d{1,6});/g, (_, code: string) => String.fromCodePoint(Number(code)));
}

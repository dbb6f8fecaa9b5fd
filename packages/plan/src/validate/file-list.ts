import { quote } from "@plandiff/core";
import { maxDiffLines } from "@plandiff/diff";
import type { Code } from "mdast";
import { isPattern } from "../list-entries.ts";
import type { Block, DiffBlock, FileList, ListEntry } from "../model.ts";
import { type Document, pointAt, report } from "../source/document.ts";
import type { Element } from "../source/element.ts";
import { type FenceBody, readFenceBody, reportInFence } from "../source/fence-body.ts";
import { isListFence } from "../source/fence-info.ts";
import type { OpeningTag } from "../source/opening-tag.ts";
import { lineEnd, lineStart, nextLineStart, spanOf } from "../source/span.ts";
import { readAttributes } from "./attributes.ts";
import { openingLine } from "./code-diff.ts";
import { checkHiddenCharacters } from "./diff-warnings.ts";
import { readListLine } from "./list-line.ts";

/** Checks a `<FileChanges>`. The list has those of its entries that could be read. */
export function readFileList(
  document: Document,
  element: Element,
  tag: OpeningTag,
  code: Code | undefined,
): FileList | undefined {
  readAttributes(document, element, tag, {});
  if (!code) return undefined;
  const opening = openingLine(document.source, code);
  const fence = readFenceBody(document.source, code);
  const lines = fence.text.split("\n").slice(0, -1);
  if (!isListFence(code) && !reportLanguage(document, code)) return undefined;
  if (lines.length > maxDiffLines) {
    const message = `Found a list of ${lines.length} lines, expected at most ${maxDiffLines}`;
    report(document, opening, { rule: "limit", message });
    return undefined;
  }
  const before = document.problems.length;
  const entries = lines.flatMap((line, index) => readEntry(document, fence, line, index + 1) ?? []);
  if (entries.length === 0 && document.problems.length === before) {
    report(document, opening, {
      rule: "empty-diff",
      message: "Found a list with no entry, expected at least one path",
      hint: "For example, `M src/queue.ts  # Why.`",
    });
  }
  checkHiddenCharacters(document, fence);
  if (entries.length === 0) return undefined;
  const { start, end } = spanOf(element);
  const [line, endLine] = [pointAt(document, start).line, pointAt(document, end).line];
  return { node: element, line, endLine, fence, entries };
}

/** Returns whether the fence may be a list all the same. */
function reportLanguage(document: Document, code: Code): boolean {
  const opening = openingLine(document.source, code);
  const mayBeList = /^(?:|text|txt|plain|plaintext|file)$/i.test(code.lang ?? "");
  const start = opening.start + document.source.slice(opening.start, opening.end).search(/[^`~]|$/);
  report(document, opening, {
    rule: "fence-language",
    message: `Found a fence ${code.lang ? `in ${quote(code.lang)}` : "with no language"}, expected \`files\``,
    ...(mayBeList && { edits: [{ start, end: opening.end, text: "files" }] }),
  });
  return mayBeList;
}

function readEntry(
  document: Document,
  fence: FenceBody,
  line: string,
  fenceLine: number,
): ListEntry | undefined {
  const text = line.trim();
  const read = readListLine(text);
  if (!read) return undefined;
  const from = fence.lineSpan(fenceLine).start + line.indexOf(text);
  const within = { start: from, end: from + text.length };
  const span = { start: fence.toSource(within.start), end: fence.toSource(within.end) };
  if ("path" in read) return { ...read, line: pointAt(document, span.start).line, span };

  const { source } = document;
  const ending = source.slice(lineEnd(source, span.end), nextLineStart(source, span.end));
  const repaired = read.repaired?.join(
    ending + source.slice(lineStart(source, span.start), span.start),
  );
  const edits = repaired ? [{ ...within, text: repaired }] : undefined;
  reportInFence(document, fence, fenceLine, { ...read.finding, edits }, within);
  return undefined;
}

/** Reports each letter that an earlier entry or the plan's diffs contradict. */
export function checkLetters(
  document: Document,
  entries: readonly ListEntry[],
  blocks: readonly Block[],
): void {
  const promised = new Map<string, Pick<ListEntry, "letter" | "line">>();
  const first = new Map<string, DiffBlock>();
  for (const block of blocks.filter((block) => block.type === "diff")) {
    const path = block.file.normalize();
    if (!first.has(path)) first.set(path, block);
    const isAdded = first.get(path)?.diff.status === "added";
    if (isAdded === (block.diff.status === "deleted")) promised.delete(path);
    else promised.set(path, { letter: isAdded ? "A" : "D", line: block.line });
  }
  for (const entry of entries) {
    if (!entry.letter || isPattern(entry)) continue;
    const other = promised.get(entry.path.normalize()) ?? entry;
    promised.set(entry.path.normalize(), other);
    if (other.letter === entry.letter) continue;
    report(document, entry.span, {
      rule: "list-entry",
      message: `Found \`${entry.letter}\` for ${quote(entry.path)}, expected \`${other.letter}\`, as line ${other.line} has it`,
      hint: "A letter says what the whole plan does to a file. Correct it, or leave it out.",
    });
  }
}

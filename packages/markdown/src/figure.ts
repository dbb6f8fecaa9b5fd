import {
  type BlockMark,
  type DiffLine,
  describeMark,
  type FileStatus,
  type LineRange,
  plural,
} from "@plandiff/core";
import { formatHunkHeader } from "@plandiff/diff";
import {
  type Block,
  type DiffBlock,
  formatLines,
  formatMarks,
  type SnippetBlock,
} from "@plandiff/plan";
import type { BlockContent, Paragraph, PhrasingContent, RootContent } from "mdast";
import { fence, inlineCode, paragraph, plainFence, text } from "./nodes.ts";

const statusNames: Record<FileStatus, string> = {
  added: "New file",
  deleted: "Deleted",
  modified: "Modified",
  renamed: "Renamed",
  copied: "Copied",
};
const modeNames = new Map([
  ["100755", "executable"],
  ["120000", "symlink"],
  ["160000", "submodule"],
]);
const markers: Record<DiffLine["kind"], string> = { add: "+", remove: "-", context: " " };

/** An annotation quotes at most this many lines. The fence above it has them all. */
const maxQuotedLines = 8;

/** The line above a block's fence: its path, and what the plan does to that file. */
export function caption(block: Block, mark?: BlockMark): Paragraph {
  const unnamed = block.type === "diff" ? "Diff that names no file" : "Snippet";
  const name = block.file ? inlineCode(block.file) : [text(unnamed)];
  const facts = block.type === "diff" ? diffFacts(block) : snippetFacts(block);
  if (mark) facts.push(describeMark(mark));
  return paragraph(
    { type: "strong", children: name },
    ...facts.flatMap((fact) => [" · ", ...[fact].flat()]),
  );
}

/** A block's fence and its annotations. `convert` turns an annotation's body into Markdown. */
export function figureBody(
  block: Block,
  convert: (nodes: RootContent[]) => BlockContent[],
): BlockContent[] {
  const lines = linesOf(block);
  if (lines.length === 0) return [];
  // Where all lines end alike the caption says so. Otherwise the endings may be the change itself.
  const showsCr = !hasOnlyCrlf(lines);
  const write = (line: DiffLine): string => {
    if (block.type === "snippet") return line.text;
    const ending = line.noNewline ? "\n\\ No newline at end of file" : "";
    return `${markers[line.kind]}${line.text}${line.cr && showsCr ? "\r" : ""}${ending}`;
  };
  const toFence = (texts: string[]): BlockContent =>
    block.type === "diff"
      ? fence(texts.join("\n"), "diff")
      : plainFence(texts.join("\n"), block.language);

  const whole =
    block.type === "diff"
      ? block.diff.hunks.flatMap(({ header, lines }) => [
          ...(header ? [formatHunkHeader(header)] : []),
          ...lines.map(write),
        ])
      : lines.map(write);
  const annotations = block.annotations.map((annotation): BlockContent => {
    const covered = lines.filter((line) => covers(annotation, line));
    const quote = toFence(covered.slice(0, maxQuotedLines).map(write));
    const label = rangeLabel(annotation, covered.length > maxQuotedLines);
    return { type: "blockquote", children: [label, quote, ...convert(annotation.body)] };
  });
  return [toFence(whole), ...annotations];
}

function diffFacts(block: DiffBlock): (string | PhrasingContent[])[] {
  const { status, oldPath, oldMode, newMode, binary, added, removed, hunks } = block.diff;
  const isMoved = (status === "renamed" || status === "copied") && oldPath !== undefined;
  const mode =
    oldMode && newMode && oldMode !== newMode
      ? `mode ${oldMode} → ${newMode}`
      : modeNames.get(newMode ?? oldMode ?? "");
  return [
    isMoved ? [text(`${statusNames[status]} from `), ...inlineCode(oldPath)] : statusNames[status],
    ...(mode ? [mode] : []),
    ...(hasOnlyCrlf(linesOf(block)) ? ["CRLF"] : []),
    ...(binary ? ["binary"] : []),
    ...(hunks.length > 0 ? [`+${added} -${removed}`] : []),
  ];
}

function snippetFacts({ file, startLine, lines, marks }: SnippetBlock): string[] {
  const numbers = marks?.lines.map((line) => startLine + line - 1);
  const marked = numbers ? [`marked: ${formatMarks(numbers)}`] : [];
  if (file === undefined) return [plural(lines.length, "line"), ...marked];
  return ["Snippet", lineRange(startLine, startLine + lines.length - 1).toLowerCase(), ...marked];
}

function linesOf(block: Block): DiffLine[] {
  return block.type === "diff" ? block.diff.hunks.flatMap((hunk) => hunk.lines) : block.lines;
}

function hasOnlyCrlf(lines: readonly DiffLine[]): boolean {
  return lines.some(({ cr }) => cr) && lines.every(({ cr, noNewline }) => (noNewline ? !cr : cr));
}

function covers({ side, start, end }: LineRange, line: DiffLine): boolean {
  const number = side === "old" ? line.oldLine : line.newLine;
  return number !== undefined && number >= start && number <= end;
}

function lineRange(start: number, end: number): string {
  return `${start === end ? "Line" : "Lines"} ${formatLines(start, end)}`;
}

function rangeLabel({ side, start, end }: LineRange, isShortened: boolean): Paragraph {
  return paragraph(
    { type: "strong", children: [text(lineRange(start, end))] },
    side === "old" ? ", old side" : "",
    isShortened ? ` (the first ${maxQuotedLines} are quoted)` : "",
  );
}

// Rows are written as strings, because creating and rendering a React element for every token
// is slow. Text that could be markup goes through `escapeHtml`.
//
// Classes that repeat on every line have one letter, since they are much of a page's weight.
// The stylesheet and the viewer read them.
//
//   rows    a added   r removed   p paired   h hunk header   m annotations   y marked
//   cells   c code   w ends in CRLF   z has no line ending; a line number is told by its position
//   spans   x label after the line   u hidden character   i changed tab   b changed spaces
//   split   L old side   R new side   e empty side

import {
  changedWord,
  findHidden,
  type HiddenCharacter,
  type Side,
  type ViewLine,
} from "@plandiff/core";
import type { AnnotationIndex } from "./annotation-index.ts";
import { hiddenCharacterBox } from "./hidden-characters.tsx";
import { holdIndent, wrapIndent } from "./indentation.ts";
import type { LineEndings } from "./line-endings.ts";
import { ScreenReaderText, tokenClasses, tokenTags } from "./tags.ts";

/** What the rows of one table share. */
export interface RowOptions {
  /** The sides whose line numbers are shown. */
  gutters: Side[];
  endings: LineEndings;
  annotations: AnnotationIndex;
}

/** Most lines are printable ASCII with nothing to escape, and one test of the line shows it. */
const needsCare = /[^\t -~]|[&<>]/;

/** Escapes an element's text. No text goes into an attribute, so quotes need no escape. */
function escapeHtml(text: string): string {
  if (!/[&<>]/.test(text)) return text;
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/**
 * A part of a line, with each hidden character in its box. `hidden` comes from the whole line,
 * because whether a character counts as hidden depends on its neighbours.
 */
function sliceHtml(line: string, hidden: HiddenCharacter[], start: number, end: number): string {
  let html = "";
  let at = start;
  for (const { character, index } of hidden) {
    if (index < start || index >= end) continue;
    const { name, code, content } = hiddenCharacterBox(character);
    html += escapeHtml(line.slice(at, index));
    html += `<span class="u" title="${name}" data-code="${code}">${escapeHtml(content)}</span>`;
    at = index + character.length;
  }
  return html + escapeHtml(line.slice(at, end));
}

function textHtml(text: string): string {
  return needsCare.test(text) ? sliceHtml(text, findHidden(text), 0, text.length) : text;
}

/** Draws a change that is only white space, with different marks for tabs and spaces. */
function whitespaceHtml(run: string): string {
  return run.replace(
    /\t| +/g,
    (part) => `<span class="${part === "\t" ? "i" : "b"}">${part}</span>`,
  );
}

const tagsOf = (name: string) => ({ open: `<${name}>`, close: `</${name}>` });
const tagsOfToken = tokenTags.map((name) => name && tagsOf(name));
const [removedMark, addedMark] = [tagsOf("del"), tagsOf("ins")];

/** A line's coloured tokens, with each run of changed words in one `<ins>` or `<del>`. */
export function codeHtml({ text, spans, kind }: ViewLine): string {
  if (!spans || text === "") return textHtml(text);
  const isPlain = !needsCare.test(text);
  const hidden = isPlain ? [] : findHidden(text);
  const mark = kind === "remove" ? removedMark : addedMark;
  let html = "";
  let changed = "";
  let start = 0;
  let runStart = 0;
  for (let index = 0; index < spans.length; index += 2) {
    const end = spans[index] ?? text.length;
    const style = spans[index + 1] ?? 0;
    const tags = tagsOfToken[style % changedWord];
    const content = isPlain ? text.slice(start, end) : sliceHtml(text, hidden, start, end);
    const token = tags ? tags.open + content + tags.close : content;
    start = end;
    if (style < changedWord) {
      html += token;
      runStart = end;
      continue;
    }
    changed += token;
    const runEnds = (spans[index + 3] ?? 0) < changedWord;
    if (runEnds) {
      const run = text.slice(runStart, end);
      html += mark.open + (/^[ \t]+$/.test(run) ? whitespaceHtml(run) : changed) + mark.close;
      changed = "";
    }
  }
  return html;
}

const screenReaderPrefix: Record<ViewLine["kind"] | "marked", string> = {
  context: "",
  marked: `<${ScreenReaderText}>Marked line: </${ScreenReaderText}>`,
  add: `<${ScreenReaderText}>Added line: </${ScreenReaderText}>`,
  remove: `<${ScreenReaderText}>Removed line: </${ScreenReaderText}>`,
};

function codeCell(line: ViewLine, endings: LineEndings): string {
  // A line that is all one token, such as a comment, needs no element inside the cell.
  const tokenClass = line.spans?.length === 2 ? tokenClasses[line.spans[1] ?? 0] : undefined;
  let className = tokenClass ? `c ${tokenClass}` : "c";
  if (line.cr) className += " w";
  if (line.noNewline) className += " z";

  const code = holdIndent(line.text, tokenClass ? textHtml(line.text) : codeHtml(line));
  let html = screenReaderPrefix[line.marked ? "marked" : line.kind] + code;
  if (line.cr && endings === "mixed") html += '<span class="x">CRLF</span>';
  if (line.noNewline) html += '<span class="x">No newline at end of file</span>';
  // A browser leaves an empty cell out of a copy.
  if (line.text === "") html += "<br/>";
  return `<td class="${className}"${attribute("data-indent", wrapIndent(line.text))}>${html}</td>`;
}

/** The cells of a line's row: its numbers, then its code. */
export function cellsHtml(line: ViewLine, { gutters, endings }: RowOptions): string {
  let html = "";
  for (const side of gutters) {
    html += `<td>${(side === "old" ? line.oldLine : line.newLine) ?? ""}</td>`;
  }
  return html + codeCell(line, endings);
}

/** The class of a line's row, and its number on each side where an annotation covers it. */
export interface RowAttributes {
  className?: string;
  "data-old"?: number;
  "data-new"?: number;
}

const rowClasses: Record<ViewLine["kind"], { plain?: string; paired?: string }> = {
  context: {},
  add: { plain: "a", paired: "a p" },
  remove: { plain: "r", paired: "r p" },
};

export function rowAttributes(line: ViewLine, { annotations }: RowOptions): RowAttributes {
  const { plain, paired } = rowClasses[line.kind];
  return {
    className: line.marked ? "y" : line.paired ? paired : plain,
    "data-old": annotations.covered("old", line.oldLine),
    "data-new": annotations.covered("new", line.newLine),
  };
}

const attribute = (name: string, value: string | number | undefined): string =>
  value === undefined ? "" : ` ${name}="${value}"`;

function rowHtml(line: ViewLine, options: RowOptions): string {
  const row = rowAttributes(line, options);
  const attributes =
    attribute("class", row.className) +
    attribute("data-old", row["data-old"]) +
    attribute("data-new", row["data-new"]);
  return `<tr${attributes}>${cellsHtml(line, options)}</tr>`;
}

/** The rows of a run of lines. */
export function rowsHtml(lines: ViewLine[], options: RowOptions): string {
  // `join` makes one flat string. With `+`, V8 would keep every token's piece until the page is
  // done, and the garbage collector would copy them all.
  return lines.map((line) => rowHtml(line, options)).join("");
}

/** The one cell of a hunk header's row. */
export function headerCellHtml(header: string, { gutters }: RowOptions): string {
  return `<td colSpan="${gutters.length + 1}">${textHtml(header)}</td>`;
}

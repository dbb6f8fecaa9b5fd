// Classes that repeat on every line have one letter, since they are much of a page's weight.
// The stylesheet and the viewer read them.
//
//   rows    a added   r removed   p paired   h hunk header   m notes
//   cells   o old number   n new number   c code   w ends in CRLF   z has no line ending
//   spans   v visually hidden   x remark on the line   u hidden character; tokens: code-line.tsx
//           i changed tab   b changed spaces
//   split   L old side   R new side   e empty side

import {
  type DiffView,
  formatHunkHeader,
  type LineRange,
  type Side,
  type ViewLine,
} from "@plandiff/diff";
import type { ReactElement, ReactNode } from "react";
import { type AnnotationIndex, indexAnnotations } from "./annotation-index.ts";
import { addTokens, only, wholeLineClass } from "./code-line.tsx";
import { visibleText } from "./hidden-characters.tsx";
import type { LineEndings } from "./line-endings.ts";
import { NoteCard } from "./note-card.tsx";

interface CodeTableProps {
  hunks: DiffView["hunks"];
  /** The sides whose line numbers are shown. */
  gutters: Side[];
  endings: LineEndings;
  annotations: LineRange[];
  notes: ReactNode[];
}

const span = (className: string, text: string): ReactElement => (
  <span key={text} className={className}>
    {text}
  </span>
);

const kinds: Record<ViewLine["kind"], { plain?: string; paired?: string; prefix?: ReactElement }> =
  {
    context: {},
    add: { plain: "a", paired: "a p", prefix: span("v", "Added line: ") },
    remove: { plain: "r", paired: "r p", prefix: span("v", "Removed line: ") },
  };
const crlfRemark = span("x", "CRLF");
const noNewlineRemark = span("x", "No newline at end of file");
// A browser leaves an empty cell out of a copy.
const lineBreak = <br key="br" />;

const gutterClass: Record<Side, string> = { old: "o", new: "n" };
const gutterTitle: Record<Side, string> = { old: "Old line", new: "New line" };

// The number is opaque to React, because the viewer may turn it into a link before hydration.
function numberCell(side: Side, number: number | undefined): ReactElement {
  if (number === undefined) return <td className={gutterClass[side]} />;
  return (
    <td
      className={gutterClass[side]}
      dangerouslySetInnerHTML={{ __html: Number(number) }}
      suppressHydrationWarning
    />
  );
}

// This runs for every line, so it hands React one flat list with no empty entries.
function codeCell(line: ViewLine, endings: LineEndings): ReactElement {
  const { prefix } = kinds[line.kind];
  const nodes: ReactNode[] = prefix ? [prefix] : [];
  const tokenClass = wholeLineClass(line);
  if (tokenClass) nodes.push(visibleText(line.text));
  else if (line.text !== "") addTokens(nodes, line);
  if (line.cr && endings === "mixed") nodes.push(crlfRemark);
  if (line.noNewline) nodes.push(noNewlineRemark);
  if (line.text === "") nodes.push(lineBreak);
  const className = `c${tokenClass ? ` ${tokenClass}` : ""}${line.cr ? " w" : ""}${line.noNewline ? " z" : ""}`;
  return <td className={className}>{only(nodes)}</td>;
}

function lineRow(
  key: number,
  line: ViewLine,
  { gutters, endings }: CodeTableProps,
  index: AnnotationIndex,
): ReactElement {
  const { plain, paired } = kinds[line.kind];
  return (
    <tr
      key={key}
      className={line.paired ? paired : plain}
      data-old={index.covered("old", line.oldLine)}
      data-new={index.covered("new", line.newLine)}
      suppressHydrationWarning
    >
      {gutters.includes("old") && numberCell("old", line.oldLine)}
      {gutters.includes("new") && numberCell("new", line.newLine)}
      {codeCell(line, endings)}
    </tr>
  );
}

function hunkRows(
  { header, lines }: DiffView["hunks"][number],
  table: CodeTableProps,
  index: AnnotationIndex,
): ReactElement[] {
  const columns = table.gutters.length + 1;
  const rows: ReactElement[] = [];
  if (header) {
    rows.push(
      <tr key={rows.length} className="h">
        <td colSpan={columns}>{visibleText(formatHunkHeader(header))}</td>
      </tr>,
    );
  }
  for (const line of lines) {
    rows.push(lineRow(rows.length, line, table, index));
    const ending = index.endingOn(line);
    if (ending.length === 0) continue;
    rows.push(
      <tr key={rows.length} className="m">
        <td colSpan={columns}>
          {ending.map((range) => (
            <NoteCard key={range.index} range={range}>
              {table.notes[range.index]}
            </NoteCard>
          ))}
        </td>
      </tr>,
    );
  }
  return rows;
}

/** The unified view: every line in the diff's own order, with each note after its last line. */
export function CodeTable(props: CodeTableProps): ReactElement {
  const { hunks, gutters, annotations } = props;
  const index = indexAnnotations(annotations);
  return (
    <table className="pd-unified">
      <thead>
        <tr>
          {gutters.map((side) => (
            <th key={side} scope="col" className={gutterClass[side]}>
              <span className="v">{gutters.length > 1 ? gutterTitle[side] : "Line"}</span>
            </th>
          ))}
          <th scope="col">
            <span className="v">Code</span>
          </th>
        </tr>
      </thead>
      {hunks.map((hunk, position) => (
        <tbody key={position}>{hunkRows(hunk, props, index)}</tbody>
      ))}
    </table>
  );
}
